/** A game's moves, with the buttons and keys that step through them. Markup: parts/moves.html. */

import { find, findAll, html, icon, reconcile } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { moverAt } from "../model/position.js";

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** @typedef {{sign: string, meaning: string}} Annotation such as "?" and "mistake" */

export class MoveList {
  #root;
  #list;
  #onSelect;
  #ply = 0;
  #length = 0;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onSelect asks for the position after that many moves
   */
  constructor(root, onSelect) {
    this.#root = root;
    this.#list = find(root, "ol");
    this.#onSelect = onSelect;
    for (const button of findAll(root, "[data-step]")) {
      button.addEventListener("click", () => this.#step(button.dataset.step));
    }
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {MoveSequence} sequence
   * @param {number} ply how many of its moves the board shows
   * @param {Record<number, Annotation>} annotations by the move's number, from 1
   */
  show(sequence, ply, annotations = {}) {
    const moved = ply !== this.#ply || sequence.moves.length !== this.#length;
    this.#ply = ply;
    this.#length = sequence.moves.length;
    reconcile(
      this.#list,
      sequence.moves.map((cell, index) => {
        const [mover, annotation] = [moverAt(sequence, index), annotations[index + 1]];
        const key = `${index} ${mover} ${cell} ${annotation?.sign}`;
        return [key, () => this.#item(index + 1, mover, cell, annotation)];
      }),
    );
    for (const button of findAll(this.#root, "[data-step]")) {
      button.setAttribute("aria-disabled", `${this.#target(button.dataset.step) === ply}`);
    }
    this.#markCurrent(moved);
  }

  /**
   * @param {number} ply
   * @param {Mark} mover
   * @param {Cell} cell
   * @param {Annotation} [annotation]
   */
  #item(ply, mover, cell, annotation) {
    const facts = { ply, mark: mover.toUpperCase(), cell, ...annotation };
    const label = annotation ? t("board.annotated_move", facts) : t("board.move", facts);
    const button = html(
      "button",
      { type: "button", "data-ply": ply, "aria-label": label },
      html("span", { class: mover }, icon(mover)),
      cell,
    );
    if (annotation)
      button.append(
        html("b", { title: annotation.meaning, "data-sign": annotation.sign }, annotation.sign),
      );
    button.addEventListener("click", () => this.#onSelect(ply));
    return html("li", {}, button);
  }

  /** @param {boolean} reveal whether to scroll the list, though never the page, to the move */
  #markCurrent(reveal) {
    const buttons = findAll(this.#list, "button");
    const stop = buttons[Math.max(0, this.#ply - 1)];
    for (const [index, button] of buttons.entries()) {
      if (index + 1 === this.#ply) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
      button.tabIndex = button === stop ? 0 : -1;
    }
    if (!stop || !reveal) return;
    this.#list.scrollTop = stop.offsetTop - (this.#list.clientHeight - stop.offsetHeight) / 2;
    if (this.#list.contains(document.activeElement)) stop.focus({ preventScroll: true });
  }

  /** @param {string} [step] */
  #target(step) {
    if (step === "first") return 0;
    if (step === "last") return this.#length;
    return step === "back" ? Math.max(0, this.#ply - 1) : Math.min(this.#length, this.#ply + 1);
  }

  /** @param {string} [step] */
  #step(step) {
    const ply = this.#target(step);
    if (ply !== this.#ply) this.#onSelect(ply);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    const taken = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (!(key in KEYS) || taken || defaultPrevented || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.#step(KEYS[key]);
  }
}
