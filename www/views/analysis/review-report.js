/** A review's graph, progress, turning point and count of faults. Markup: analysis.html. */

import { fill, find, findAll, findAs, html, reconcile, setText } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { tally } from "../../model/analysis/findings.js";
import { FAULTS, scoreOf, standingOf } from "../../model/analysis/verdict.js";

/**
 * @import { Findings } from "../../model/analysis/findings.js"
 * @import { Outlook } from "../../model/analysis/verdict.js"
 * @typedef {{findings: Findings, failure: string, online: boolean}} Progress
 */

/**
 * From the top of the graph, as a percentage.
 * @param {Outlook} outlook
 */
const depthOf = (outlook) => 50 - 50 * scoreOf(outlook);

/** @param {Progress} progress */
function describe({ findings: { place, done, length }, failure, online }) {
  if (failure) return failure;
  if (!online) return t("analysis.review.offline");
  if (place && place > 1) return t("analysis.review.queued", { number: place });
  return t("analysis.review.progress", { judged: done, count: length });
}

export class ReviewReport {
  #root;
  #tally;
  #slider;
  #turn;

  /**
   * @param {ParentNode} root holds `.review`, `.turning-point` and `.tally`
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
    this.#turn = findAs(root, ".turning-point", HTMLButtonElement);
    this.#turn.addEventListener("click", () => onSelect(Number(this.#turn.value)));
  }

  /**
   * @param {Progress} progress
   * @param {number} ply the game's position that the board shows, or has branched from
   * @param {import("../../model/sides.js").Sides} sides
   */
  show(progress, ply, sides) {
    const { findings } = progress;
    const { length } = findings;
    const outlook = findings.outlooks[ply];
    const place = outlook
      ? t("analysis.review.place_judged", { ply, length, standing: standingOf(outlook, sides) })
      : t("analysis.review.place", { ply, length });
    Object.assign(this.#slider, { max: length, value: ply });
    this.#slider.setAttribute("aria-valuetext", place);
    this.#root.style.setProperty("--at", `${(100 * ply) / length}%`);
    this.#plot(findings);
    this.#markFaults(findings);
    this.#showProgress(progress);
    this.#showTurningPoint(findings, sides);
    for (const { mark, counts } of tally(findings)) {
      for (const [index, cell] of findAll(this.#tally, `.${mark} td`).entries())
        setText(cell, `${counts[index]}`);
    }
  }

  /** @param {Findings} findings */
  #plot({ outlooks, length, done }) {
    const points = outlooks.flatMap((outlook, ply) =>
      outlook ? [`${(100 * ply) / length} ${depthOf(outlook)}`] : [],
    );
    const curve = points.length ? `M${points.join("L")}` : "M0 50";
    const area = `${curve}V50H${(100 * (length - done)) / length}z`;
    for (const path of this.#root.querySelectorAll(".area, .curve"))
      path.setAttribute("d", path.matches(".area") ? area : curve);
  }

  /** @param {Findings} findings */
  #markFaults({ verdicts, length, turningPoint }) {
    /** @type {Map<string, () => Element>} */
    const pins = new Map();
    for (const [ply, verdict] of verdicts.entries()) {
      if (!verdict?.fault) continue;
      const { fault, after } = verdict;
      const isDecisive = ply === turningPoint;
      const place = { left: `${(100 * (ply + 1)) / length}%`, top: `${depthOf(after)}%` };
      pins.set(`${fault} ${isDecisive} ${place.left} ${place.top}`, () => {
        const pin = html("b", { class: `fault ${fault}` }, FAULTS[fault].sign);
        pin.classList.toggle("decisive", isDecisive);
        Object.assign(pin.style, place);
        return pin;
      });
    }
    reconcile(find(this.#root, ".pins"), pins);
  }

  /** @param {Progress} progress */
  #showProgress(progress) {
    const { findings, failure } = progress;
    const bar = findAs(this.#root, "progress", HTMLProgressElement);
    Object.assign(bar, { max: findings.length, value: findings.done, hidden: Boolean(failure) });
    fill(this.#root, { ".progress p": describe(progress) });
    find(this.#root, ".resume").hidden = !failure;
    find(this.#root, ".progress").hidden = findings.done === findings.length;
  }

  /**
   * @param {Findings} findings
   * @param {import("../../model/sides.js").Sides} sides
   */
  #showTurningPoint({ verdicts, turningPoint }, sides) {
    const verdict = turningPoint === null ? undefined : verdicts[turningPoint];
    this.#turn.hidden = !verdict;
    if (turningPoint === null || !verdict) return;
    const ply = turningPoint + 1;
    const { mover, cell } = verdict;
    this.#turn.value = `${ply}`;
    setText(this.#turn, t("analysis.review.turning_point", { ply, mark: sides[mover], cell }));
  }
}
