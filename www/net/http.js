/** Requests to the API. Every failure, of the network too, becomes an ApiError. */

import { refusalText } from "../model/refusal.js";

const TIMEOUT_MS = 15_000;

/** Its message is the catalogue's sentence for the code. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} code the API's stable code, or "offline"
   * @param {Record<string, string | number>} params the facts that the API gave with it
   * @param {number} waitMs how long the server asks to be left alone
   */
  constructor(status, code, params = {}, waitMs = 0) {
    super(refusalText(code, params));
    this.status = status;
    this.code = code;
    this.params = params;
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
export function messageOf(error) {
  if (error instanceof ApiError) return error.message;
  reportError(error);
  return refusalText("internal");
}

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {object} Options
 * @property {Query} [query] null and undefined values are left out
 * @property {object | string | Blob} [body] an object goes as JSON, text or a file as it is
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs]
 * @property {Player} [player] whom it is for; by default a change is for the session's player
 *
 * @typedef {object} Identity
 * @property {() => Promise<string | null>} playerId who the page believes is signed in
 * @property {() => Promise<unknown>} onMismatch called when the server disagrees
 */

/** @type {Identity | null} */
let identity = null;

/**
 * For session.js, which makes requests itself and so cannot be imported here.
 * @param {Identity} source
 */
export function identifyBy(source) {
  identity = source;
}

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
  const { code = "unavailable", params } = await response.json().catch(() => ({}));
  const waitMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  return new ApiError(response.status, code, params, waitMs);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {number} timeoutMs
 */
async function fetchJson(url, { signal, ...init }, timeoutMs) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  try {
    const response = await fetch(url, { ...init, cache: "no-store", signal: controller.signal });
    if (!response.ok) throw await refusal(response);
    return response.status === 204 ? null : await response.json();
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0, "offline");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * @param {string} method
 * @param {string} path under /api
 * @param {Options} options
 * @returns {Promise<any>} the reply's JSON, or null if it has no body
 */
export async function request(method, path, options = {}) {
  const { query, body, signal, player, timeoutMs = TIMEOUT_MS } = options;
  const headers = new Headers();
  if (player || method !== "GET")
    headers.set("Noughts-Player", player?.id ?? (await identity?.playerId()) ?? "none");
  const sent = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
  try {
    return await fetchJson(apiUrl(path, query), { method, headers, body: sent, signal }, timeoutMs);
  } catch (error) {
    const doubtful = ["wrong_player", "unauthorized"].includes(codeOf(error));
    if (doubtful && path !== "/session") await identity?.onMismatch();
    throw error;
  }
}
