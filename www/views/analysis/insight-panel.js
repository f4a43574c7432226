/** The panel beside the analysis board: who stands better, the engine's line, and what to do next. */

import { fill, find, findAll, html, icon, reconcile } from "../../lib/dom.js";
import { onSingleTap } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { pointsOf } from "../../model/analysis/candidates.js";
import { FAULTS, leaderOf, scoreOf } from "../../model/analysis/verdict.js";
import { moverAt } from "../../model/position.js";

const LINE_SHOWN = 12;

/**
 * @import { Fault, Outlook } from "../../model/analysis/verdict.js"
 * @import { Insight, Step } from "../../model/analysis/insight.js"
 */

/**
 * A lead is the leader's, whose sign stands beside it. Any other value is the mover's.
 * @param {Outlook} outlook
 */
function figureOf(outlook) {
  const { proven, value } = outlook;
  if (proven) return proven === "draw" ? t("analysis.badge.draw") : t("analysis.badge.win");
  return pointsOf(leaderOf(outlook) ? Math.abs(value) : value);
}

export class InsightPanel {
  #root;
  #onLine;

  /**
   * @param {HTMLElement} root
   * @param {{onStep: (step: Step) => void, onLine: (cells: Cell[]) => void}} listener
   */
  constructor(root, { onStep, onLine }) {
    this.#root = root;
    this.#onLine = onLine;
    for (const button of findAll(root, "[data-do]")) {
      const step = /** @type {Step} */ (button.dataset.do);
      onSingleTap(button, () => onStep(step));
    }
  }

  /** @param {Insight} insight */
  show({ headline, detail, outlook, fault, steps, hinting }) {
    fill(this.#root, { ".headline": headline, ".detail": detail });
    this.#root.style.setProperty("--score", `${outlook ? scoreOf(outlook) : 0}`);
    this.#root.classList.toggle("unknown", !outlook);
    this.#showBadge(outlook, fault);
    this.#showLine(hinting ? outlook : undefined);
    for (const button of findAll(this.#root, "[data-do]"))
      button.hidden = !steps.some((step) => step === button.dataset.do);
  }

  /**
   * @param {Outlook} [outlook]
   * @param {Fault | null} [fault]
   */
  #showBadge(outlook, fault) {
    const badge = find(this.#root, ".badge");
    const leader = outlook && !fault && leaderOf(outlook);
    const text = fault ? FAULTS[fault].sign : outlook ? figureOf(outlook) : "…";
    badge.className = `badge ${fault ? `fault ${fault}` : leader || ""}`;
    badge.replaceChildren(...(leader ? [icon(leader)] : []), text);
  }

  /** @param {Outlook} [outlook] */
  #showLine(outlook) {
    const { line = [], turn = "x" } = outlook ?? {};
    reconcile(
      find(this.#root, ".expected"),
      line.slice(0, LINE_SHOWN).map((_, index) => {
        const cells = line.slice(0, index + 1);
        return [`${turn} ${cells}`, () => this.#item(cells, moverAt({ first: turn }, index))];
      }),
    );
  }

  /**
   * @param {Cell[]} cells the line as far as this move
   * @param {Mark} mover
   */
  #item(cells, mover) {
    const cell = cells[cells.length - 1];
    const label = t("analysis.play_line", { mark: mover.toUpperCase(), cell });
    const button = html("button", { type: "button", class: mover, "aria-label": label });
    button.append(icon(mover), cell);
    onSingleTap(button, () => this.#onLine(cells));
    return html("li", {}, button);
  }
}
