/**
 * The analysis board's moves: the main line in two columns, and each side line under the row that
 * it leaves. Markup: parts/moves.html, and the template `tree-tools`.
 */

import { find, findAll, fromTemplate, html, reconcile, setText } from "../../lib/dom.js";
import { onSingleTap } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import {
  branchesAt,
  pathOf,
  promoted,
  pruned,
  shared,
  sidestepped,
  through,
} from "../../model/analysis/line.js";
import { moverAt } from "../../model/position.js";
import { isFreeKey, markCurrent, moveButton, Stepper } from "../move-list.js";

/**
 * @import { Line } from "../../model/analysis/line.js"
 * @import { Annotation } from "../move-list.js"
 * @typedef {object} Listener
 * @property {(line: Line) => void} onGo asks for another place in the same tree
 * @property {(line: Line, edit: "promote" | "prune") => void} onEdit asks for another tree
 */

const EDITS = { promote: promoted, prune: pruned };

/** @type {Record<string, number>} */
const SIDESTEPS = { ArrowUp: -1, ArrowDown: 1 };

export class MoveTree {
  #list;
  #tools = fromTemplate("tree-tools");
  #stepper;
  #line;
  #onGo;

  /**
   * @param {HTMLElement} root
   * @param {Line} line
   * @param {Listener} listener
   */
  constructor(root, line, { onGo, onEdit }) {
    this.#list = find(root, "ol");
    this.#line = line;
    this.#onGo = onGo;
    this.#stepper = new Stepper(root, (ply) => onGo({ ...this.#line, ply }));
    root.append(this.#tools);
    for (const edit of /** @type {const} */ (["promote", "prune"])) {
      onSingleTap(find(this.#tools, `.${edit}`), () => {
        const edited = EDITS[edit](this.#line);
        if (edited) onEdit(edited, edit);
      });
    }
    document.addEventListener("keydown", (event) => {
      const rival = isFreeKey(event, SIDESTEPS) && sidestepped(this.#line, SIDESTEPS[event.key]);
      if (!rival) return;
      event.preventDefault();
      onGo(rival);
    });
  }

  /**
   * @param {Line} line
   * @param {Record<number, Annotation>} annotations of the main line, by the move's number, from 1
   */
  show(line, annotations) {
    const path = `${pathOf(line)}`;
    const before = this.#list.querySelector("[aria-current]");
    this.#line = line;
    reconcile(this.#list, this.#rows(annotations));
    const buttons = findAll(this.#list, "button");
    const current = buttons.find((button) => button.dataset.path === path);
    markCurrent(this.#list, current, (current ?? null) !== before);
    this.#stepper.show(line.ply, line.moves.length);

    setText(
      find(this.#tools, ".promote"),
      line.fixed ? t("analysis.tree.move_up") : t("analysis.tree.make_main"),
    );
    for (const [edit, apply] of Object.entries(EDITS))
      find(this.#tools, `.${edit}`).setAttribute("aria-disabled", `${!apply(line)}`);
  }

  /**
   * @param {Record<number, Annotation>} annotations
   * @returns {Generator<[string, () => Element]>}
   */
  *#rows(annotations) {
    const { main, others } = this.#line;
    for (let first = 0; first <= main.length; first += 2) {
      const plies = [first, first + 1];
      for (const ply of plies.filter((ply) => ply < main.length)) {
        const path = main.slice(0, ply + 1);
        const annotation = annotations[ply + 1];
        yield [`${path} ${annotation?.sign}`, () => html("li", {}, this.#move(path, annotation))];
      }
      for (const ply of plies) {
        const leaving = others.filter((moves) => shared(moves, main) === ply);
        const sides = () => branchesAt(leaving, ply).map((lines) => this.#sideLine(lines, ply));
        if (leaving.length > 0)
          yield [`${ply} ${leaving.join(" ")}`, () => html("li", { class: "sides" }, ...sides())];
      }
    }
  }

  /**
   * A run of moves, which ends with the side lines of the first fork in it.
   * @param {Cell[][]} lines that have the same move at `from`
   * @param {number} from
   * @returns {HTMLElement}
   */
  #sideLine(lines, from) {
    const group = html("div", { role: "group", "aria-label": t("analysis.tree.side_line") });
    let ply = from;
    let branches = [lines];
    for (; branches.length === 1; branches = branchesAt(lines, ++ply)) {
      const button = this.#move(lines[0].slice(0, ply + 1));
      button.classList.toggle("numbered", ply === from);
      group.append(button);
    }
    group.append(...branches.map((branch) => this.#sideLine(branch, ply)));
    return group;
  }

  /**
   * @param {Cell[]} path
   * @param {Annotation} [annotation]
   */
  #move(path, annotation) {
    const ply = path.length;
    const button = moveButton(ply, moverAt(this.#line, ply - 1), path[ply - 1], annotation);
    button.dataset.path = `${path}`;
    button.addEventListener("click", () => this.#onGo(through(this.#line, path)));
    return button;
  }
}
