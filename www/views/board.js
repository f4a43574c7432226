/**
 * A board to play on: a drawing with a button over each cell. It is one tab stop with arrow keys
 * inside, and B jumps to where the next move goes. It asks for a second tap where cells are too
 * small to hit with certainty.
 */

import { html } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { CELL } from "../model/layout.js";
import { modeTitle } from "../model/modes.js";
import { piecesFor } from "../model/pieces.js";
import { foulAt, moveFor, panelsInPlay, spokenName } from "../model/position.js";
import { Drawing } from "./drawing.js";
import { toast } from "./messages.js";

const FINGERTIP_PX = 30;

/** @type {Record<string, [down: number, along: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * @import { Layout, Spot } from "../model/layout.js"
 * @typedef {object} Listener
 * @property {(cell: Cell) => void} onPlay gets illegal cells too, so that the server can say why
 * @property {(cell: Cell | null) => void} [onArm] a move now waits for its second tap, or none does
 * @typedef {object} Display
 * @property {boolean} [playable] whether the visitor may move now
 * @property {Cell | null} [pending] a move that is on its way to the server
 * @property {boolean} [unsent] whether that move is held up
 * @property {import("./drawing.js").Highlights} [highlights]
 * @property {{cell: Cell, mark: Mark}} [suggestion] a move in place of the last one, and whose it is
 * @property {Record<Cell, string>} [remarks] on moves, for a screen reader
 */

/** @param {Pick<Event, "target">} event */
const cellOf = ({ target }) => (target instanceof HTMLElement && target.dataset.cell) || null;

export class Board {
  #root;
  #listener;
  /** @type {{position: Position, drawing: Drawing} & Display | null} */
  #shown = null;
  /** @type {Map<Cell, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Cell | null} the cell under the pointer or the keyboard's focus */
  #pointed = null;
  /** @type {Cell | null} */
  #armed = null;
  #touching = false;

  /**
   * @param {HTMLElement} root an empty `.board`, inside a `.stage`
   * @param {Listener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#press(event));
    root.addEventListener("focusin", (event) => this.#point(cellOf(event)));
    root.addEventListener("focusout", () => this.#point(null));
    root.addEventListener("pointerleave", () => this.#point(null));
    root.addEventListener("pointerover", (event) => {
      this.#touching = event.pointerType !== "mouse";
      if (!this.#touching) this.#point(cellOf(event));
    });
    // A click leaves the focus off the board, so that the arrow keys still step through the game.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    document.addEventListener("keydown", (event) => this.#jump(event));
    settings.watch(() => this.#shown && this.show(this.#shown.position, this.#shown));
  }

  /**
   * @param {Position} position
   * @param {Display} display
   */
  show(position, display = {}) {
    const before = this.#shown;
    const pieces = piecesFor(position, settings.value.pieces);
    const fits = before?.position.mode === position.mode && before.drawing.pieces === pieces;
    const drawing = fits ? before.drawing : this.#build(position);
    // The signs beside the board, in the seats and the move list, look like its pieces.
    const page = this.#root.closest(".play");
    if (page instanceof HTMLElement) Object.assign(page.dataset, { pieces, first: position.first });
    this.#root.classList.toggle("numbered", settings.value.numbers);
    this.#shown = { ...display, position, drawing };
    if (!display.playable || `${before?.position.moves}` !== `${position.moves}`) this.#arm(null);
    drawing.show(position, display.highlights);
    for (const [cell, button] of this.#buttons) {
      const remark = display.remarks?.[this.#moveFor(cell) ?? ""];
      const name = spokenName(position, drawing.layout, drawing.layout.spot(cell), remark);
      button.setAttribute("aria-label", name);
      button.setAttribute("aria-disabled", `${!this.#moveFor(cell)}`);
      button.title = foulAt(position, cell);
    }
    if (!this.#root.contains(document.activeElement)) this.#setTabStop(this.#likelyCell(position));
    this.#preview();
  }

  /** Puts the keyboard on the board, as when the button that had it has gone. */
  focus() {
    [...this.#buttons.values()].find((button) => button.tabIndex === 0)?.focus();
  }

  /** @param {Position} position */
  #build(position) {
    const drawing = new Drawing(position);
    const { layout } = drawing;
    this.#buttons.clear();
    this.#pointed = null;
    this.#arm(null);
    const rows = layout.grid.map((spots) =>
      html("div", { role: "row" }, ...spots.map((spot) => this.#buildCell(layout, spot))),
    );
    const label = t("board.label", { mode: modeTitle(position.mode) });
    const about = { role: "grid", "aria-label": label, "aria-keyshortcuts": "B" };
    const grid = html("div", about, ...rows);
    this.#root.replaceChildren(drawing.element, grid);
    this.#root.parentElement?.style.setProperty("--ratio", `${layout.width / layout.height}`);
    return drawing;
  }

  /**
   * @param {Layout} layout
   * @param {Spot} spot
   */
  #buildCell({ width, height }, { cell, x, y }) {
    const button = html("button", { type: "button", "data-cell": cell, tabindex: -1 });
    this.#buttons.set(cell, button);
    const holder = html("div", { role: "gridcell" }, button);
    Object.assign(holder.style, {
      left: `${(100 * (x - CELL / 2)) / width}%`,
      top: `${(100 * (y - CELL / 2)) / height}%`,
      width: `${(100 * CELL) / width}%`,
      height: `${(100 * CELL) / height}%`,
    });
    return holder;
  }

  /**
   * Where the keyboard should enter: among the legal moves, or else at the last one.
   * @param {Position} position
   */
  #likelyCell({ legal, moves, boards }) {
    const middle = legal[Math.floor(legal.length / 2)];
    return (boards && middle) || moves.at(-1) || middle || [...this.#buttons.keys()][0];
  }

  /**
   * B goes to the board in play, or to the next of several. Other games have only the one.
   * @param {KeyboardEvent} event
   */
  #jump({ key, code, target, altKey, ctrlKey, metaKey }) {
    const typing = target instanceof Element && target.closest("input, select, textarea, dialog");
    const isB = /^[a-z]$/i.test(key) ? key.toLowerCase() === "b" : code === "KeyB";
    if (!isB || typing || altKey || ctrlKey || metaKey || !this.#shown) return;
    const { position, drawing } = this.#shown;
    const { spot } = drawing.layout;
    const panels = panelsInPlay(position, drawing.layout).sort((a, b) => a.index - b.index);
    const from = cellOf({ target });
    const next = panels.find(({ index }) => from && index > spot(from).panel.index) ?? panels[0];
    const legal = position.legal.filter((cell) => !next || spot(cell).panel === next);
    this.#setTabStop(this.#likelyCell({ ...position, legal }));
    this.focus();
  }

  /** @param {Cell} stop */
  #setTabStop(stop) {
    for (const [cell, button] of this.#buttons) button.tabIndex = cell === stop ? 0 : -1;
  }

  /** @param {Cell | null} cell */
  #moveFor(cell) {
    if (!cell || !this.#shown?.playable) return null;
    const { position, suggestion } = this.#shown;
    return moveFor(position, cell) ?? (cell === suggestion?.cell ? cell : null);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const cell = cellOf(event);
    if (!cell) return;
    const move = this.#moveFor(cell);
    const armed = move !== this.#armed && this.#needsSecondTap(event) ? move : null;
    this.#arm(armed);
    this.#preview();
    const foul = !move && this.#shown && foulAt(this.#shown.position, cell);
    if (foul) toast(foul);
    else if (!armed) this.#listener.onPlay(move ?? cell);
  }

  /** @param {MouseEvent} event */
  #needsSecondTap({ target, detail }) {
    if (settings.value.confirm !== "auto") return settings.value.confirm === "always";
    const byFinger = detail > 0 && (this.#touching || matchMedia("(pointer: coarse)").matches);
    return byFinger && target instanceof HTMLElement && target.offsetWidth < FINGERTIP_PX;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const cell = cellOf(event);
    if (!cell || !this.#shown || event.altKey || event.metaKey) return;
    if (event.key === "Escape") {
      this.#arm(null);
      this.#preview();
    }
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const { grid } = this.#shown.drawing.layout;
    const row = grid.findIndex((spots) => spots.some((spot) => spot.cell === cell));
    const column = grid[row].findIndex((spot) => spot.cell === cell);
    const [down, along] = STEPS[event.key];
    this.#setTabStop(nearest(nearest(grid, row + down), column + along).cell);
    this.focus();
  }

  /** @param {Cell | null} cell */
  #point(cell) {
    this.#pointed = cell;
    this.#preview();
  }

  /** @param {Cell | null} cell */
  #arm(cell) {
    if (cell === this.#armed) return;
    this.#armed = cell;
    this.#listener.onArm?.(cell);
  }

  #preview() {
    if (!this.#shown) return;
    const { drawing, position, pending, unsent, suggestion } = this.#shown;
    const cell = this.#armed ?? this.#moveFor(this.#pointed);
    const instead = suggestion?.cell === cell && {
      ply: position.ply - 1,
      turn: suggestion.mark,
      sends: {},
    };
    if (pending) drawing.preview(position, pending, unsent ? "unsent" : "pending");
    else drawing.preview({ ...position, ...instead }, cell, this.#armed ? "armed" : "hover");
  }
}

/**
 * The item at `index`, or at the end that it lies beyond.
 * @template T
 * @param {T[]} items
 * @param {number} index
 */
const nearest = (items, index) => items[Math.max(0, Math.min(items.length - 1, index))];
