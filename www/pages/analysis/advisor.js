/** Shows the engine's candidate moves, and runs "Go deeper": ever longer searches, for a minute. */

import { find } from "../../lib/dom.js";
import { sleep } from "../../lib/time.js";
import { t } from "../../lib/words.js";
import { worthOf } from "../../model/analysis/candidates.js";
import { delayOf, mayPass } from "../../net/engine.js";
import { CandidateList } from "../../views/analysis/candidate-list.js";
import { ValueLabels } from "../../views/analysis/value-labels.js";
import { announce, toastError } from "../../views/messages.js";

const WHOLE_MS = 60_000;
/** The first are short, so there is soon something new to show. The server allows none longer. */
const SEARCHES_MS = [2000, 4000, 8000, 16_000, 30_000];
/** The searches fill the minute, so the time that their answers take to come may overrun it. */
const OVERRUN_MS = 2000;
const YIELD_MS = 1500;
const TICK_MS = 250;

/**
 * @import { Delay, Engine } from "../../net/engine.js"
 * @typedef {object} Run
 * @property {Position} position
 * @property {AbortController} stop
 * @property {number} startedAt
 * @property {Delay | null} delay
 */

/**
 * What a screen reader adds to the names of the candidates' cells.
 * @param {Analysis} [analysis]
 * @returns {Record<Cell, string>}
 */
export const remarksOn = (analysis) =>
  Object.fromEntries(analysis?.lines?.map((line) => [line.move, worthOf(line)]) ?? []);

export class Advisor {
  #engine;
  #onChange;
  #root = find(document, ".candidates");
  #labels = new ValueLabels(find(document, ".board"));
  #list;
  /** @type {{position: Position, analysis?: Analysis} | null} */
  #shown = null;
  /** @type {Run | null} */
  #run = null;

  /**
   * @param {Engine} engine
   * @param {{onPlay: (cell: Cell) => void, onChange: () => void}} listener
   */
  constructor(engine, { onPlay, onChange }) {
    this.#engine = engine;
    this.#onChange = onChange;
    this.#list = new CandidateList(this.#root, { onPlay, onToggle: () => this.#toggle() });
    // A page in the back/forward cache would keep its request open.
    addEventListener("pagehide", () => this.#stop());
  }

  /**
   * @param {Position} position
   * @param {Analysis | undefined} analysis none while the engine has nothing to show for it
   * @param {boolean} isAsked whether the engine is, or will be, asked about it
   */
  show(position, analysis, isAsked) {
    if (!isAsked || `${position.moves}` !== `${this.#run?.position.moves}`) this.#stop();
    this.#shown = { position, analysis };
    this.#root.hidden = !isAsked;
    this.#labels.show(position, analysis?.lines ?? []);
    this.#showList();
  }

  /**
   * The length of the search that goes deeper than all before it, if one can.
   * @param {Position} position
   */
  #nextMs(position) {
    return SEARCHES_MS.find((ms) => ms > this.#engine.searchedMs(position));
  }

  #canStart() {
    return Boolean(this.#shown?.analysis && this.#nextMs(this.#shown.position));
  }

  #showList() {
    const run = this.#run;
    const share = run ? (performance.now() - run.startedAt) / WHOLE_MS : 0;
    this.#list.show(this.#shown?.analysis, run && { share, delay: run.delay }, this.#canStart());
  }

  #stop() {
    this.#run?.stop.abort();
    this.#run = null;
    this.#showList();
  }

  async #toggle() {
    if (this.#run) return this.#stop();
    if (!this.#shown || !this.#canStart()) return;
    const { position } = this.#shown;
    const stop = new AbortController();
    const run = { position, stop, startedAt: performance.now(), delay: null };
    this.#run = run;
    this.#showList();
    const ticker = setInterval(() => this.#showList(), TICK_MS);
    try {
      await this.#think(run);
      const best = this.#engine.outlook(position)?.lines?.[0];
      if (best && this.#run === run)
        announce(t("analysis.deeper.done", { cell: best.move, worth: worthOf(best) }));
    } catch (error) {
      if (this.#run === run) toastError(error);
    } finally {
      clearInterval(ticker);
      if (this.#run === run) this.#stop();
    }
  }

  /** @param {Run} run */
  async #think(run) {
    const { position, stop } = run;
    const endsAt = run.startedAt + WHOLE_MS + OVERRUN_MS;
    while (!stop.signal.aborted) {
      const ms = this.#nextMs(position);
      if (!ms || performance.now() + ms > endsAt) return;
      // A search that has lasted so long has its thread.
      const underWay = setTimeout(() => Object.assign(run, { delay: null }), SEARCHES_MS[0]);
      try {
        run.delay = (await this.#engine.deepen(position, ms, stop.signal)) ? null : "busy";
      } catch (error) {
        if (stop.signal.aborted || !mayPass(error)) throw error;
        run.delay = delayOf(error);
      } finally {
        clearTimeout(underWay);
      }
      this.#onChange();
      if (run.delay) await sleep(YIELD_MS);
    }
  }
}
