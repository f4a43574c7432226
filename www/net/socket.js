/** A game's WebSocket, which replaces itself whenever it closes or falls silent. */

import { backOffMs } from "../lib/time.js";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 3000;
const LONGEST_PAUSE_MS = 30_000;

/**
 * @typedef {{type: "game", game: Game} | {type: "error", code: string, detail: string}
 *   | {type: "pong"}} Message
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {(signedOut: boolean) => void} onLost
 */

export class GameSocket {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** The one thing that is due next: a ping, giving up on an answer, or a new attempt. */
  #timer = 0;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.#url = `${location.origin.replace("http", "ws")}/api/games/${id}/ws`;
    this.#listener = listener;
  }

  /** Opens a new socket at once. It carries the cookie as it is now. */
  connect() {
    this.#discard();
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // Some locked-down browsers refuse here, and not with a close event.
      this.#lose();
      return;
    }
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code === 1008);
    this.#after(ANSWER_WITHIN_MS * 2 ** Math.min(this.#failures, 3), () => this.#lose());
  }

  /**
   * Sends a message that the server will answer, and tells whether it left.
   * @param {object} message
   */
  send(message) {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#after(ANSWER_WITHIN_MS, () => this.#lose());
    return true;
  }

  /** Finds out soon whether the socket is alive, as after a sleep or a change of network. */
  check() {
    if (!this.send({ type: "ping" })) this.connect();
  }

  /** @param {Message} message */
  #hear(message) {
    this.#failures = 0;
    this.#after(PING_EVERY_MS, () => this.check());
    this.#listener.onMessage(message);
  }

  #lose(signedOut = false) {
    this.#discard();
    this.#after(backOffMs(this.#failures++, LONGEST_PAUSE_MS), () => this.connect());
    this.#listener.onLost(signedOut);
  }

  #discard() {
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} task
   */
  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}
