/** The engine's best few moves as a list, and the button for a longer search. Markup: analysis.html. */

import { fill, find, findAll, findAs, html, reconcile } from "../../lib/dom.js";
import { onSingleTap } from "../../lib/guard.js";
import { language, t } from "../../lib/words.js";
import { isSettled, worthOf } from "../../model/analysis/candidates.js";

const LINE_SHOWN = 5;
const COUNT = new Intl.NumberFormat(language, { notation: "compact" });

/**
 * @typedef {object} Progress of a longer search
 * @property {number} share of its time that has gone
 * @property {import("../../net/engine.js").Delay | null} delay what holds it up
 */

/**
 * @param {Analysis | undefined} analysis
 * @param {Progress | null} progress
 */
function effortOf(analysis, progress) {
  if (progress?.delay === "offline") return t("analysis.review.offline");
  if (progress?.delay) return t("analysis.deeper.yielding");
  if (!analysis) return "";
  if (isSettled(analysis)) return t("analysis.deeper.settled");
  return t("analysis.deeper.searched", { nodes: COUNT.format(analysis.nodes) });
}

function emptyRow() {
  const parts = [html("b"), html("span", { dir: "auto" }), html("span", { class: "then" })];
  return html("li", {}, html("button", { type: "button" }, ...parts));
}

export class CandidateList {
  #root;
  #list;
  #button;

  /**
   * @param {HTMLElement} root
   * @param {{onPlay: (cell: Cell) => void, onToggle: () => void}} listener
   */
  constructor(root, { onPlay, onToggle }) {
    this.#root = root;
    this.#list = find(root, "ol");
    this.#button = find(root, ".deeper button");
    onSingleTap(this.#button, onToggle);
    onSingleTap(this.#list, ({ target }) => {
      const cell = target instanceof Element && target.closest("button")?.value;
      if (cell) onPlay(cell);
    });
  }

  /**
   * @param {Analysis | undefined} analysis none while the engine has said nothing
   * @param {Progress | null} progress
   * @param {boolean} canStart whether there is a longer search to ask for
   */
  show(analysis, progress, canStart) {
    const candidates = analysis?.lines ?? [];
    // A row stands for a rank, not a move, so that it keeps the focus when the engine reorders them.
    reconcile(
      this.#list,
      candidates.map((_, rank) => [`${rank}`, emptyRow]),
    );
    for (const [rank, row] of findAll(this.#list, "button").entries())
      this.#fillRow(row, candidates[rank], rank);

    this.#button.setAttribute("aria-disabled", `${!progress && !canStart}`);
    fill(this.#root, {
      ".deeper button": progress ? t("analysis.deeper.stop") : t("analysis.deeper.start"),
      ".deeper p": effortOf(analysis, progress),
    });
    const bar = findAs(this.#root, "progress", HTMLProgressElement);
    Object.assign(bar, { value: progress?.share ?? 0, hidden: !progress });
  }

  /**
   * @param {HTMLElement} row
   * @param {Candidate} candidate
   * @param {number} rank
   */
  #fillRow(row, candidate, rank) {
    const [cell, ...rest] = candidate.line.slice(0, LINE_SHOWN);
    const worth = worthOf(candidate);
    row.setAttribute("value", cell);
    find(row, "[dir]").className = `worth ${candidate.proven ?? "estimate"}${rank ? "" : " best"}`;
    // The spaces keep the parts apart in the button's spoken name.
    fill(row, { b: `${cell} `, "[dir]": `${worth} `, ".then": rest.join(" ") });
  }
}
