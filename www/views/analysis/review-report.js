/** A review's graph, progress bar and count of faults. Markup: analysis.html. */

import { fill, find, findAll, findAs, html, reconcile, setText } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { FAULTS, scoreOf, standingOf, tally } from "../../model/analysis/verdict.js";

/** @import { Findings, Outlook, Verdict } from "../../model/analysis/verdict.js" */

/**
 * From the top of the graph, as a percentage.
 * @param {Outlook} outlook
 */
const depthOf = (outlook) => 50 - 50 * scoreOf(outlook);

export class ReviewReport {
  #root;
  #tally;
  #slider;

  /**
   * @param {ParentNode} root holds `.review` and `.tally`
   * @param {{onSelect: (ply: number) => void, onResume: () => void}} listener
   */
  constructor(root, { onSelect, onResume }) {
    this.#root = find(root, ".review");
    this.#tally = find(root, ".tally");
    this.#root.hidden = this.#tally.hidden = false;
    // An unseen slider covers the graph, which gives it dragging, keys and a voice.
    this.#slider = findAs(this.#root, "input", HTMLInputElement);
    this.#slider.addEventListener("input", () => onSelect(this.#slider.valueAsNumber));
    find(this.#root, ".resume").addEventListener("click", onResume);
  }

  /**
   * @param {Findings} findings
   * @param {number} ply the game's position that the board shows, or has branched from
   * @param {boolean} delayed whether the server has asked for a pause
   * @param {import("../../model/sides.js").Sides} sides
   */
  show(findings, ply, delayed, sides) {
    const { game, outlooks, verdicts } = findings;
    const length = game.moves.length;
    const place = outlooks[ply]
      ? t("analysis.review.place_judged", {
          ply,
          length,
          standing: standingOf(outlooks[ply], sides),
        })
      : t("analysis.review.place", { ply, length });
    Object.assign(this.#slider, { max: length, value: ply });
    this.#slider.setAttribute("aria-valuetext", place);
    this.#root.style.setProperty("--at", `${(100 * ply) / length}%`);
    this.#plot(outlooks, length);
    this.#markFaults(verdicts, length);
    this.#showProgress(findings, delayed);
    for (const { mark, counts } of tally(verdicts)) {
      for (const [index, cell] of findAll(this.#tally, `.${mark} td`).entries())
        setText(cell, `${counts[index]}`);
    }
  }

  /**
   * @param {Outlook[]} outlooks
   * @param {number} length
   */
  #plot(outlooks, length) {
    const points = outlooks.map((outlook, ply) => `${(100 * ply) / length} ${depthOf(outlook)}`);
    const curve = points.length ? `M${points.join("L")}` : "M0 50";
    for (const path of this.#root.querySelectorAll(".area, .curve"))
      path.setAttribute("d", path.matches(".area") ? `${curve}V50H0z` : curve);
  }

  /**
   * @param {Verdict[]} verdicts
   * @param {number} length
   */
  #markFaults(verdicts, length) {
    /** @type {Map<string, () => Element>} */
    const pins = new Map();
    for (const [index, { fault, after }] of verdicts.entries()) {
      if (!fault) continue;
      const place = { left: `${(100 * (index + 1)) / length}%`, top: `${depthOf(after)}%` };
      pins.set(`${fault} ${place.left} ${place.top}`, () => {
        const pin = html("b", { class: `fault ${fault}` }, FAULTS[fault].sign);
        Object.assign(pin.style, place);
        return pin;
      });
    }
    reconcile(find(this.#root, ".pins"), pins);
  }

  /**
   * @param {Findings} findings
   * @param {boolean} delayed
   */
  #showProgress({ game, verdicts, failure }, delayed) {
    const [judged, length] = [verdicts.length, game.moves.length];
    const work = delayed
      ? t("analysis.review.delayed")
      : t("analysis.review.progress", { judged, count: length });
    const bar = findAs(this.#root, "progress", HTMLProgressElement);
    Object.assign(bar, { max: length, value: judged, hidden: Boolean(failure) });
    fill(this.#root, { ".progress p": failure || work });
    find(this.#root, ".resume").hidden = !failure;
    find(this.#root, ".progress").hidden = judged === length;
  }
}
