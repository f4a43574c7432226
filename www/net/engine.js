/** The engine's outlooks on positions. They are kept, and a busy server is waited for. */

import { backOffMs, sleep } from "../lib/time.js";
import { moverAt } from "../model/position.js";
import { getAnalysis } from "./games.js";
import { ApiError, codeOf, isTransient } from "./http.js";

/** @import { Outlook } from "../model/analysis/verdict.js" */

const ATTEMPTS = 5;
const LONGEST_PAUSE_MS = 4000;

/**
 * Whether waiting can cure a failure.
 * @param {unknown} error
 */
export const mayPass = (error) => isTransient(error) || codeOf(error) === "rate_limited";

/** The outlooks on positions of one mode, with one side moving first. */
export class Engine {
  /** @type {Map<string, {outlook: Outlook, ms: number}>} by moves */
  #known = new Map();
  #onDelay;
  /** How many questions are waiting to be asked again. */
  delayed = 0;

  /** @param {() => void} onDelay a wait has begun or ended */
  constructor(onDelay) {
    this.#onDelay = onDelay;
  }

  /** @param {MoveSequence} sequence */
  outlook({ moves }) {
    return this.#known.get(`${moves}`)?.outlook;
  }

  /**
   * Keeps an outlook, unless a better founded one is known. No search can better a proof.
   * @param {MoveSequence} sequence
   * @param {Outlook} outlook
   * @param {number} ms the time that it took
   */
  keep({ moves }, outlook, ms = 0) {
    const worthMs = outlook.proven ? Infinity : ms;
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
        const analysis = await getAnalysis(sequence, ms, signal);
        this.keep(sequence, { ...analysis, turn: moverAt(sequence, sequence.moves.length) }, ms);
      } catch (error) {
        if (signal?.aborted || attempt === ATTEMPTS || !mayPass(error)) throw error;
        const askedMs = error instanceof ApiError ? error.waitMs : 0;
        await this.#pause(askedMs || backOffMs(attempt, LONGEST_PAUSE_MS));
      }
    }
  }

  /** @param {number} ms */
  async #pause(ms) {
    this.delayed++;
    this.#onDelay();
    await sleep(ms);
    this.delayed--;
    this.#onDelay();
  }
}
