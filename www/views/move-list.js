/** A game's moves, with the buttons and keys that step through them. Markup: parts/moves.html. */

import { find, findAll, html, icon, reconcile } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { moverAt } from "../model/position.js";

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** @typedef {{sign: string, meaning: string}} Annotation such as "?" and "mistake" */

/**
 * Whether it is one of `keys`, and nothing else on the page has a use for it.
 * @param {KeyboardEvent} event
 * @param {object} keys
 */
export function isFreeKey({ key, target, altKey, ctrlKey, metaKey, defaultPrevented }, keys) {
  const taken = target instanceof Element && target.closest("input, select, textarea, dialog");
  return key in keys && !(taken || defaultPrevented || altKey || ctrlKey || metaKey);
}

/**
 * @param {number} ply
 * @param {Mark} mover
 * @param {Cell} cell
 * @param {Annotation} [annotation]
 */
export function moveButton(ply, mover, cell, annotation) {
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
  return button;
}

/**
 * Marks the move that the board shows, and makes it the list's one tab stop.
 * @param {HTMLElement} list
 * @param {HTMLElement | undefined} current none before the first move
 * @param {boolean} reveal whether to scroll the list, though never the page, to the move
 */
export function markCurrent(list, current, reveal) {
  const buttons = findAll(list, "button");
  const stop = current ?? buttons[0];
  for (const button of buttons) {
    if (button === current) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
    button.tabIndex = button === stop ? 0 : -1;
  }
  if (!stop || !reveal) return;
  list.scrollTop = stop.offsetTop - (list.clientHeight - stop.offsetHeight) / 2;
  if (list.contains(document.activeElement)) stop.focus({ preventScroll: true });
}

/** The four buttons and keys that go along a line of moves. */
export class Stepper {
  #buttons;
  #onSelect;
  ply = 0;
  length = 0;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onSelect asks for the position after that many moves
   */
  constructor(root, onSelect) {
    this.#buttons = findAll(root, "[data-step]");
    this.#onSelect = onSelect;
    for (const button of this.#buttons)
      button.addEventListener("click", () => this.#step(button.dataset.step));
    document.addEventListener("keydown", (event) => {
      if (!isFreeKey(event, KEYS)) return;
      event.preventDefault();
      this.#step(KEYS[event.key]);
    });
  }

  /**
   * @param {number} ply
   * @param {number} length
   */
  show(ply, length) {
    this.ply = ply;
    this.length = length;
    for (const button of this.#buttons)
      button.setAttribute("aria-disabled", `${this.#target(button.dataset.step) === ply}`);
  }

  /** @param {string} [step] */
  #target(step) {
    if (step === "first") return 0;
    if (step === "last") return this.length;
    return step === "back" ? Math.max(0, this.ply - 1) : Math.min(this.length, this.ply + 1);
  }

  /** @param {string} [step] */
  #step(step) {
    const ply = this.#target(step);
    if (ply !== this.ply) this.#onSelect(ply);
  }
}

export class MoveList {
  #list;
  #stepper;
  #onSelect;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onSelect asks for the position after that many moves
   */
  constructor(root, onSelect) {
    this.#list = find(root, "ol");
    this.#stepper = new Stepper(root, onSelect);
    this.#onSelect = onSelect;
  }

  /**
   * @param {MoveSequence} sequence
   * @param {number} ply how many of its moves the board shows
   */
  show(sequence, ply) {
    const { moves } = sequence;
    const moved = ply !== this.#stepper.ply || moves.length !== this.#stepper.length;
    this.#stepper.show(ply, moves.length);
    reconcile(
      this.#list,
      moves.map((cell, index) => {
        const mover = moverAt(sequence, index);
        return [`${index} ${mover} ${cell}`, () => this.#item(index + 1, mover, cell)];
      }),
    );
    markCurrent(this.#list, findAll(this.#list, "button")[ply - 1], moved);
  }

  /**
   * @param {number} ply
   * @param {Mark} mover
   * @param {Cell} cell
   */
  #item(ply, mover, cell) {
    const button = moveButton(ply, mover, cell);
    button.addEventListener("click", () => this.#onSelect(ply));
    return html("li", {}, button);
  }
}
