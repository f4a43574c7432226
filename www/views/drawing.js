/** A position as an SVG picture. It takes no input: views/board.js lays buttons over it. */

import { reconcile, svg } from "../lib/dom.js";
import { CELL, layOut } from "../model/layout.js";
import { markAt, other, panelOutcome, panelsInPlay } from "../model/position.js";
import {
  boxShape,
  cellShape,
  coordinatesShape,
  lineShape,
  markShape,
  rulingShape,
} from "./shapes.js";

/**
 * @import { Dimensions, Panel } from "../model/layout.js"
 * @typedef {[key: string, make: () => Element]} Piece
 * @typedef {Record<Cell, "good" | "bad">} Highlights a move to recommend, or one to warn of
 */

/** @param {Panel} panel */
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export class Drawing {
  #panels;
  #guides = svg("g");
  #highlights = svg("g");
  #marks = svg("g");
  #outcomes = svg("g");
  #ghost = svg("g", { class: "ghost" });

  /** @param {Dimensions} shape */
  constructor(shape) {
    this.layout = layOut(shape);
    const { width, height, panels, grid } = this.layout;
    this.#panels = panels.map((panel) => boxShape("panel", panel));
    const ruling =
      shape.family === "gravity"
        ? grid.flat().map(({ x, y }) => svg("circle", { class: "hole", cx: x, cy: y, r: 44 }))
        : panels.map(rulingShape);
    const captions = (shape.layers > 1 ? panels : []).map((panel) =>
      svg("text", { x: centreOf(panel).x, y: panel.y - 20 }, `Layer ${panel.index + 1}`),
    );
    this.element = svg(
      "svg",
      {
        class: `drawing ${shape.family}`,
        viewBox: `0 0 ${width} ${height}`,
        "aria-hidden": "true",
      },
      ...this.#panels,
      ...ruling,
      ...captions,
      coordinatesShape(this.layout),
      this.#guides,
      this.#highlights,
      this.#marks,
      this.#outcomes,
      this.#ghost,
    );
    this.element.style.setProperty("--span", `${Math.max(width, height) / CELL}`);
  }

  /**
   * Only what is new is drawn, so only what is new is animated.
   * @param {Position} position
   * @param {Highlights} highlights
   */
  show(position, highlights = {}) {
    const inPlay = panelsInPlay(position, this.layout);
    for (const panel of this.layout.panels) {
      const state = inPlay.includes(panel) ? "lit" : (panelOutcome(position, panel) ?? "");
      this.#panels[panel.index].setAttribute("class", `panel ${state}`);
    }
    this.element.classList.toggle("free", inPlay.length > 1);
    reconcile(this.#highlights, this.#highlightPieces(position, highlights));
    reconcile(this.#marks, this.#markPieces(position));
    reconcile(this.#outcomes, [...this.#panelPieces(position), ...this.#winPieces(position)]);
    this.#dimMarks(position);
  }

  /**
   * Shows what a move would do, or clears that.
   * @param {Position} position
   * @param {Cell | null} cell
   * @param {"hover" | "armed" | "pending"} stage how near it is to being played
   */
  preview(position, cell, stage = "hover") {
    const { turn } = position;
    this.#ghost.dataset.stage = stage;
    this.#ghost.replaceChildren();
    this.#guides.replaceChildren();
    if (!cell || !turn) return;
    const spot = this.layout.spot(cell);
    this.#ghost.append(markShape(turn, spot));
    if (stage === "pending") return;
    if (stage === "armed") this.#ghost.append(cellShape(`target ${turn}`, spot));
    this.#guides.append(...this.#guidesFor(position, cell, stage === "armed"));

    const sent = position.sends?.[cell];
    if (sent === undefined) return;
    const { width, height } = this.layout;
    const box = sent ? this.layout.spot(sent).panel : { x: 0, y: 0, width, height };
    const outline = boxShape(`destination ${other(turn)}`, box);
    outline.dataset.board = sent ?? "any";
    this.#ghost.append(outline);
  }

  /**
   * Bands that lead the eye to a cell: down its column, through the layers, or under a finger.
   * @param {Position} position
   * @param {Cell} cell
   * @param {boolean} armed
   */
  #guidesFor({ family, layers }, cell, armed) {
    const { x, y, panel } = this.layout.spot(cell);
    if (layers > 1) {
      const echoes = this.layout.panels.map(({ index }) => `${index + 1}${cell.slice(1)}`);
      return echoes.map((echo) => cellShape("guide", this.layout.spot(echo)));
    }
    const column = boxShape("guide", { ...panel, x: x - CELL / 2, width: CELL });
    if (family === "gravity") return [column];
    return armed ? [column, boxShape("guide", { ...panel, y: y - CELL / 2, height: CELL })] : [];
  }

  /**
   * @param {Position} position
   * @param {Highlights} highlights
   * @returns {Piece[]}
   */
  #highlightPieces({ moves, layers, result }, highlights) {
    // A line through the layers is not straight on the screen, so its cells are picked out too.
    const winning = layers > 1 ? (result?.lines.flat() ?? []) : [];
    return [
      ...[...moves.slice(-1), ...winning].map((cell) => [cell, "last"]),
      ...Object.entries(highlights),
    ].map(([cell, kind]) => [
      `${kind} ${cell}`,
      () => cellShape(`highlight ${kind}`, this.layout.spot(cell)),
    ]);
  }

  /**
   * @param {Position} position
   * @returns {Piece[]}
   */
  #markPieces(position) {
    return this.layout.grid.flat().flatMap((spot) => {
      const mark = markAt(position, spot);
      if (!mark) return [];
      const make = () => {
        const shape = markShape(mark, spot);
        shape.style.setProperty("--fall", `${-spot.y}px`);
        return shape;
      };
      return [/** @type {Piece} */ ([`${mark} ${spot.cell}`, make])];
    });
  }

  /** @param {Position} position */
  #dimMarks(position) {
    for (const shape of this.#marks.children) {
      const [, cell] = (shape.getAttribute("data-key") ?? "").split(" ");
      const closed = panelOutcome(position, this.layout.spot(cell).panel) !== null;
      const fading = !position.result && Object.values(position.fading ?? {}).includes(cell);
      shape.classList.toggle("closed", closed);
      shape.classList.toggle("fading", fading);
    }
  }

  /**
   * The lines through Ultimate's won boards, and the large sign over each closed one.
   * @param {Position} position
   * @returns {Piece[]}
   */
  #panelPieces(position) {
    /** @type {Piece[]} */
    const pieces = (position.board_lines ?? []).map((cells) => {
      const spots = cells.map(this.layout.spot);
      return [`local ${cells}`, () => lineShape(`line local ${markAt(position, spots[0])}`, spots)];
    });
    for (const panel of this.layout.panels) {
      const sign = panelOutcome(position, panel);
      if (sign)
        pieces.push([`${sign} ${panel.index}`, () => markShape(sign, centreOf(panel), 3.3)]);
    }
    return pieces;
  }

  /**
   * @param {Position} position
   * @returns {Piece[]}
   */
  #winPieces({ result }) {
    return (result?.lines ?? []).map((cells) => [
      `win ${cells}`,
      () => lineShape("line win", cells.map(this.layout.spot)),
    ]);
  }
}

/**
 * A still picture of a position, for cards, lists and help.
 * @param {Position} position
 * @param {Cell | null} preview a move to show as about to be played
 */
export function picture(position, preview = null) {
  const drawing = new Drawing(position);
  drawing.show(position);
  drawing.preview(position, preview, "armed");
  drawing.element.classList.add("still");
  return drawing.element;
}
