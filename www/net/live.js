/** One game that is followed live, and the moves that are sent to it. */

import { backOffMs, sleep } from "../lib/time.js";
import { isOver, newest } from "../model/game.js";
import { act } from "./games.js";
import { codeOf, isTransient } from "./http.js";
import { follow, sendMove } from "./topics.js";

const RESEND_AFTER_MS = 1500;
const REQUEST_TIMEOUT_MS = 5000;
const LONGEST_PAUSE_MS = 700;
/** Refusals that may only mean that the socket has an old cookie. */
const DOUBTS = ["unauthorized", "wrong_player"];

/**
 * @typedef {object} Listener
 * @property {(game: Game) => void} onGame never called with an older version than before
 * @property {(online: boolean) => void} onConnection
 * @typedef {{move: Cell, ply: number, offer?: "draw"}} Move
 */

export class LiveGame {
  #game;
  #listener;
  /** @type {((refusal?: Error) => void) | null} wakes the move that waits on the socket */
  #answer = null;

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    follow(`game:${game.id}`, {
      onState: (state) => this.receive(state),
      onConnection: (online) => {
        this.#answer?.();
        listener.onConnection(online);
      },
      onMoveRefused: (refusal) => this.#answer?.(refusal),
      isUrgent: () => !isOver(this.#game),
    });
  }

  /** The newest that has come. */
  get game() {
    return this.#game;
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
   * @param {Move} body
   */
  async play(body) {
    if (sendMove(this.#game.id, body)) await this.#answerBySocket();
    for (let failures = 0; this.#game.moves[body.ply] !== body.move; failures++) {
      try {
        this.receive(await act(this.#game.id, "moves", { body, timeoutMs: REQUEST_TIMEOUT_MS }));
        return;
      } catch (error) {
        if (!isTransient(error)) throw error;
        await sleep(backOffMs(failures, LONGEST_PAUSE_MS));
      }
    }
  }

  /** Waits for news of a move, but not for long. Throws if the news is a refusal. */
  async #answerBySocket() {
    /** @type {Error | undefined} */
    const refusal = await new Promise((resolve) => {
      this.#answer = resolve;
      setTimeout(resolve, RESEND_AFTER_MS);
    });
    // These say nothing against the move itself, so it is worth sending again by HTTP.
    if (refusal && !isTransient(refusal) && !DOUBTS.includes(codeOf(refusal))) throw refusal;
  }
}
