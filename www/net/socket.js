/** The page's one WebSocket. It replaces itself whenever it closes or falls silent. */

import { backOffMs } from "../lib/time.js";

/** These two add up to the longest that a silent cut goes unnoticed while the socket is urgent. */
const URGENT_PING_MS = 2000;
export const ANSWER_WITHIN_MS = 2500;
const CALM_PING_MS = 20_000;
/** A socket that is only slow gets this much longer before it is replaced. */
const GIVE_UP_MS = 5000;
const LONGEST_PAUSE_MS = 30_000;
const CLOSE_SIGNED_OUT = 1008;

/**
 * @typedef {{type: string, topic?: string} & Record<string, any>} Message
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onSilent an answer is overdue, though it may still come
 * @property {(signedOut: boolean) => void} onLost
 * @property {() => boolean} isUrgent whether a cut must be noticed within seconds
 */

export class Socket {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #awaitsAnswer = false;
  /** The one thing that is due next: a ping, giving up on an answer, or a new attempt. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Opens a new socket at once. It carries the cookie as it is now. */
  connect() {
    this.close();
    try {
      this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/ws`);
    } catch {
      // Some locked-down browsers refuse here, and not with a close event.
      this.#lose();
      return;
    }
    this.#socket.onopen = () => this.#listener.onOpen();
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code === CLOSE_SIGNED_OUT);
    this.#expectAnswer();
  }

  /** Cuts short the pause before the next attempt, if there is one. */
  hurry() {
    if (!this.#socket) this.connect();
  }

  /** Closes the socket, and makes no new attempt. */
  close() {
    clearTimeout(this.#timer);
    this.#awaitsAnswer = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * Sends a message, and tells whether it left.
   * @param {object} message
   */
  send(message) {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {Message} message */
  #hear(message) {
    this.#failures = 0;
    this.#awaitsAnswer = false;
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#listener.onMessage(message);
    // The listener may have closed or replaced the socket.
    if (socket !== this.#socket) return;
    this.#after(this.#listener.isUrgent() ? URGENT_PING_MS : CALM_PING_MS, () => this.ping());
  }

  /** Finds out soon whether the socket is alive. */
  ping() {
    if (this.send({ type: "ping" })) this.#expectAnswer();
  }

  #expectAnswer() {
    if (this.#awaitsAnswer) return;
    this.#awaitsAnswer = true;
    this.#after(ANSWER_WITHIN_MS, () => {
      this.#after(GIVE_UP_MS * 2 ** Math.min(this.#failures, 2), () => this.#lose());
      this.#listener.onSilent();
    });
  }

  #lose(signedOut = false) {
    this.close();
    this.#after(backOffMs(this.#failures++, LONGEST_PAUSE_MS), () => this.connect());
    this.#listener.onLost(signedOut);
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
