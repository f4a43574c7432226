/** The engine's outlooks on positions. They are kept, and a busy server is waited for. */

import { backOffMs, sleep } from "../lib/time.js";
import { isSettled } from "../model/analysis/candidates.js";
import { moverAt } from "../model/position.js";
import { getAnalysis } from "./games.js";
import { ApiError, codeOf, isTransient } from "./http.js";

/**
 * @import { Outlook } from "../model/analysis/verdict.js"
 * @typedef {"busy" | "offline"} Delay
 */

const ATTEMPTS = 5;
const LONGEST_PAUSE_MS = 4000;
/** How long an answer may take beyond its search, in the server's queue and on its way. */
const PATIENCE_MS = 15_000;

/**
 * Whether waiting can cure a failure.
 * @param {unknown} error
 */
export const mayPass = (error) => isTransient(error) || codeOf(error) === "rate_limited";

/**
 * What to tell somebody who waits for such a failure to pass.
 * @param {unknown} error
 * @returns {Delay}
 */
export const delayOf = (error) => (codeOf(error) === "offline" ? "offline" : "busy");

/** The outlooks on positions of one mode, with one side moving first. */
export class Engine {
  /** @type {Map<string, {outlook: Outlook, ms: number}>} by moves */
  #known = new Map();
  #lines;
  #onDelay;
  /** @type {Delay[]} why each question that is to be asked again waits */
  delays = [];

  /**
   * @param {number} lines how many candidate moves to ask for
   * @param {() => void} onDelay a wait has begun or ended
   */
  constructor(lines, onDelay) {
    this.#lines = lines;
    this.#onDelay = onDelay;
  }

  /** @param {MoveSequence} sequence */
  outlook({ moves }) {
    return this.#known.get(`${moves}`)?.outlook;
  }

  /**
   * How long the search behind an outlook took. It is Infinity where more time would add nothing.
   * @param {MoveSequence} sequence
   */
  searchedMs({ moves }) {
    return this.#known.get(`${moves}`)?.ms ?? 0;
  }

  /**
   * Keeps an outlook, unless a better founded one is known.
   * @param {MoveSequence} sequence
   * @param {Outlook} outlook
   * @param {number} ms the time that it took
   */
  keep({ moves }, outlook, ms = 0) {
    const worthMs = isSettled(outlook) ? Infinity : ms;
    if ((this.#known.get(`${moves}`)?.ms ?? -1) >= worthMs) return;
    this.#known.set(`${moves}`, { outlook, ms: worthMs });
  }

  /**
   * The outlook from a search of at least `ms`.
   * @param {MoveSequence} sequence
   * @param {number} ms
   * @param {AbortSignal} [signal]
   */
  async think(sequence, ms, signal) {
    for (let attempt = 1; ; attempt++) {
      const known = this.#known.get(`${sequence.moves}`);
      if (known && known.ms >= ms) return known.outlook;
      try {
        this.keep(sequence, await this.#ask(sequence, ms, signal), ms);
      } catch (error) {
        if (signal?.aborted || attempt === ATTEMPTS || !mayPass(error)) throw error;
        const askedMs = error instanceof ApiError ? error.waitMs : 0;
        await this.#pause(askedMs || backOffMs(attempt, LONGEST_PAUSE_MS), delayOf(error));
      }
    }
  }

  /**
   * Searches for longer than `think` can. Returns false if the server cut that short for others.
   * @param {MoveSequence} sequence
   * @param {number} ms
   * @param {AbortSignal} signal
   */
  async deepen(sequence, ms, signal) {
    const outlook = await this.#ask(sequence, ms, signal, true);
    const known = this.#known.get(`${sequence.moves}`);
    if (!outlook.interrupted) this.keep(sequence, outlook, ms);
    else if (known && outlook.nodes > known.outlook.nodes) known.outlook = outlook;
    return !outlook.interrupted;
  }

  /**
   * @param {MoveSequence} sequence
   * @param {number} ms
   * @param {AbortSignal} [signal]
   * @param {true} [deep]
   * @returns {Promise<Outlook>}
   */
  async #ask(sequence, ms, signal, deep) {
    const options = { query: { lines: this.#lines, deep }, signal, timeoutMs: ms + PATIENCE_MS };
    const analysis = await getAnalysis(sequence, ms, options);
    return { ...analysis, turn: moverAt(sequence, sequence.moves.length) };
  }

  /**
   * @param {number} ms
   * @param {Delay} delay
   */
  async #pause(ms, delay) {
    this.delays.push(delay);
    this.#onDelay();
    await sleep(ms);
    this.delays.splice(this.delays.indexOf(delay), 1);
    this.#onDelay();
  }
}
