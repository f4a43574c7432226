/**
 * Keeps one game up to date over any network: by its socket while that works, and by long polling
 * while it does not. Every message holds the whole game, so catching up needs no protocol.
 */

import { backOffMs, sleep } from "../lib/time.js";
import { newest } from "../model/game.js";
import { act, getGame } from "./games.js";
import { ApiError, isTransient } from "./http.js";
import { GameSocket } from "./socket.js";

const POLL_WAIT_S = 20;
const RESEND_AFTER_MS = 1500;
const REQUEST_TIMEOUT_MS = 5000;
const LONGEST_PAUSE_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {(game: Game) => void} onGame never called with an older version than before
 * @property {(online: boolean) => void} onConnection
 * @property {() => void} onSignedOut
 */

export class LiveGame {
  #game;
  #listener;
  #socket;
  /** @type {AbortController | null} */
  #polling = null;
  /** @type {((refusal?: ApiError) => void) | null} wakes the move that waits on the socket */
  #answer = null;

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.#socket = new GameSocket(game.id, {
      onMessage: (message) => this.#hear(message),
      onLost: (signedOut) => {
        if (signedOut) listener.onSignedOut();
        this.#answer?.();
        if (!this.#polling) this.#poll();
      },
    });
    this.#socket.connect();
    addEventListener("online", () => this.#catchUp());
    addEventListener("offline", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.#catchUp());
  }

  /** The newest that has come. */
  get game() {
    return this.#game;
  }

  /** Call this when the cookie has changed: an open socket still speaks for the old one. */
  reconnect() {
    this.#socket.connect();
  }

  /** @param {Game} game from any reply */
  receive(game) {
    if (newest(this.#game, game) !== game) return;
    const changed = game.version > this.#game.version;
    this.#game = game;
    this.#listener.onGame(game);
    if (changed) this.#answer?.();
  }

  /**
   * Sends a move until it is stored or refused. The ply makes a second copy harmless.
   * @param {Cell} move
   * @param {number} ply
   */
  async play(move, ply) {
    if (this.#socket.send({ type: "move", move, ply })) await this.#answerBySocket();
    for (let failures = 0; this.#game.moves[ply] !== move; failures++) {
      try {
        const options = { body: { move, ply }, timeoutMs: REQUEST_TIMEOUT_MS };
        this.receive(await act(this.#game.id, "moves", options));
        return;
      } catch (error) {
        if (!isTransient(error)) throw error;
        await sleep(backOffMs(failures, LONGEST_PAUSE_MS));
      }
    }
  }

  /** Waits for news of a move, but not for long. Throws if the news is a refusal. */
  async #answerBySocket() {
    /** @type {ApiError | undefined} */
    const refusal = await new Promise((resolve) => {
      this.#answer = resolve;
      setTimeout(resolve, RESEND_AFTER_MS);
    });
    // These say nothing against the move itself, so it is worth sending again by HTTP.
    if (refusal && !["unavailable", "internal", "unauthorized"].includes(refusal.code))
      throw refusal;
  }

  /** @param {import("./socket.js").Message} message */
  #hear(message) {
    if (message.type === "error") this.#answer?.(new ApiError(400, message.code));
    if (message.type === "game") this.receive(message.game);
    this.#polling?.abort();
    this.#polling = null;
    this.#listener.onConnection(true);
  }

  /** A sleeping phone stops its timers and loses its sockets without a word. */
  #catchUp() {
    this.#socket.connect();
    this.#poll();
  }

  /** Polls until the socket speaks again. */
  async #poll() {
    this.#polling?.abort();
    this.#polling = new AbortController();
    const { signal } = this.#polling;
    // The first request, and the first after a failure, is answered at once: it shows who is there.
    let wait = 0;
    let failures = 0;
    while (!signal.aborted) {
      try {
        const query = wait ? { after: this.#game.version, wait } : {};
        const timeoutMs = wait * 1000 + REQUEST_TIMEOUT_MS;
        this.receive(await getGame(this.#game.id, { query, signal, timeoutMs }));
        this.#listener.onConnection(true);
        [wait, failures] = [POLL_WAIT_S, 0];
      } catch {
        if (signal.aborted) return;
        this.#listener.onConnection(false);
        wait = 0;
        await sleep(backOffMs(failures++, LONGEST_PAUSE_MS));
      }
    }
  }
}
