// A small API client. It is built on node:http, since fetch will not send Host or Origin as told.
import assert from "node:assert/strict";
import { Agent, request } from "node:http";
import { assertDocumented } from "./openapi.js";
import { within } from "./wait.js";

const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** One HTTP exchange. Returns `{status, headers, bytes}`. */
function exchange(origin, options, payload) {
  return new Promise((resolve, reject) => {
    const sent = request(origin, { agent, ...options }, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("error", reject);
      reply.on("end", () =>
        resolve({ status: reply.statusCode, headers: reply.headers, bytes: Buffer.concat(chunks) }),
      );
    });
    sent.on("error", reject).end(payload);
  });
}

export class Client {
  /** `token` is sent as a bearer token, and `headers` with every request. */
  constructor(url, { token, headers } = {}) {
    Object.assign(this, { url, token, headers });
  }

  /** The same caller with more headers. */
  with(headers) {
    return new Client(this.url, { token: this.token, headers: { ...this.headers, ...headers } });
  }

  /** The same caller at another server. */
  at(url) {
    return new Client(url, this);
  }

  /**
   * Returns `{status, headers, bytes, text, body}`, where `body` is the parsed JSON, if any.
   * A string or Buffer is sent as it is, and anything else as JSON. Every reply is checked against
   * the OpenAPI description.
   */
  async send(method, path, body, { signal } = {}) {
    const verbatim = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const payload = verbatim ? body : JSON.stringify(body);
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(payload !== undefined && { "content-length": Buffer.byteLength(payload) }),
      ...this.headers,
    };
    const sent = exchange(this.url, { method, path, headers, signal }, payload);
    const reply = await within(sent, `the reply to ${method} ${path}`, 60_000);
    reply.text = reply.bytes.toString();
    const isJson =
      /[/+]json/.test(reply.headers["content-type"]) && !reply.headers["content-encoding"];
    if (isJson && reply.text) reply.body = JSON.parse(reply.text);
    assertDocumented(method, path, reply);
    return reply;
  }

  /** Sends a request that must succeed, and returns its JSON, or else its text. */
  async #succeed(method, path, body) {
    const reply = await this.send(method, path, body);
    assert.ok(reply.status < 300, `${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body ?? reply.text;
  }

  get(path) {
    return this.#succeed("GET", path);
  }

  post(path, body) {
    return this.#succeed("POST", path, body);
  }

  put(path, body) {
    return this.#succeed("PUT", path, body);
  }

  patch(path, body) {
    return this.#succeed("PATCH", path, body);
  }

  delete(path, body) {
    return this.#succeed("DELETE", path, body);
  }

  /** Makes a player, and returns a client that is signed in as its `player`. */
  async newPlayer(fields = {}) {
    const { player, token } = await this.post("/api/players", fields);
    return Object.assign(new Client(this.url, { token, headers: this.headers }), { player });
  }
}

/** Checks that `reply`, or a promise of one, is this problem. `detail` is a pattern for its cause. */
export async function assertProblem(reply, status, code, detail = /\w/) {
  const answer = await reply;
  assert.deepEqual([answer.status, answer.body?.code], [status, code], answer.text);
  assert.match(answer.headers["content-type"], /^application\/problem\+json/);
  assert.equal(answer.body.status, status);
  assert.match(answer.body.title, /\w/);
  assert.match(answer.body.detail, detail);
  return answer;
}
