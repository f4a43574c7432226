/** The candidates' values, laid over the board. Screen readers get them from the cells' names. */

import { html, reconcile } from "../../lib/dom.js";
import { worthOf } from "../../model/analysis/candidates.js";
import { CELL, layOut } from "../../model/layout.js";

/** On a phone, a board of more cells across has no room for words in them. */
const ROOMY_SPAN = 7.5;

export class ValueLabels {
  #board;
  #layer = html("div", { class: "values", "aria-hidden": "true" });

  /** @param {HTMLElement} board the `.board` of a views/board.js */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Position} position
   * @param {Candidate[]} candidates
   */
  show(position, candidates) {
    const layout = layOut(position);
    const span = layout.width / CELL;
    // A board that is drawn anew loses the layer.
    if (!this.#layer.isConnected) this.#board.append(this.#layer);
    this.#layer.style.setProperty("--span", `${span}`);
    this.#layer.classList.toggle("roomy", span <= ROOMY_SPAN);
    reconcile(
      this.#layer,
      candidates.map((candidate, rank) => {
        const spot = layout.spot(candidate.move);
        // The top of a column is empty for as long as it can be played.
        const { x, y } = position.family === "gravity" ? layout.grid[0][spot.column] : spot;
        const text = worthOf(candidate, span <= ROOMY_SPAN ? "long" : "short");
        const tone = `${candidate.proven ?? "estimate"}${rank ? "" : " best"}`;
        const make = () => {
          const label = html("span", { class: `worth ${tone}`, dir: "auto" }, text);
          label.style.left = `${(100 * x) / layout.width}%`;
          label.style.top = `${(100 * y) / layout.height}%`;
          return label;
        };
        return [`${candidate.move} ${tone} ${text}`, make];
      }),
    );
  }
}
