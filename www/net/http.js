/** Requests to the API. Every failure, of the network too, becomes an ApiError. */

const TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} code the API's stable code, or "offline"
   * @param {string} detail a sentence to show
   * @param {number} waitMs how long the server asks to be left alone
   */
  constructor(status, code, detail, waitMs = 0) {
    super(detail);
    this.status = status;
    this.code = code;
    this.waitMs = waitMs;
  }
}

/**
 * Whether the same request may well work a moment later.
 * @param {unknown} error
 */
export const isTransient = (error) =>
  error instanceof ApiError && (error.status === 0 || error.status >= 500);

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {object} Options
 * @property {Query} [query] null and undefined values are left out
 * @property {object | string | Blob} [body] an object goes as JSON, text or a file as it is
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs]
 */

/**
 * @param {string} path under /api
 * @param {Query} query
 */
export function apiUrl(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `/api${path}${given.length ? `?${search}` : ""}`;
}

/** @param {Response} response */
async function refusal(response) {
  // A proxy in front of a stopped server answers with a page of its own.
  const { code = "unavailable", detail = "The server is not available. Try again in a moment." } =
    await response.json().catch(() => ({}));
  const waitMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  return new ApiError(response.status, code, detail, waitMs);
}

/**
 * @param {string} method
 * @param {string} path under /api
 * @param {Options} options
 * @returns {Promise<any>} the reply's JSON, or null if it has no body
 */
export async function request(method, path, { query, body, signal, timeoutMs = TIMEOUT_MS } = {}) {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(apiUrl(path, query), {
      method,
      body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
      cache: "no-store",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (!response.ok) throw await refusal(response);
    return response.status === 204 ? null : await response.json();
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError(0, "offline", "The server cannot be reached. Check your connection.");
  }
}
