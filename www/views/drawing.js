/** A position as an SVG picture. It takes no input: views/board.js lays buttons over it. */

import { reconcile, svg } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { CELL, layOut } from "../model/layout.js";
import { isLarge, piecesFor, starPoints } from "../model/pieces.js";
import { markAt, moverAt, other, panelOutcome, panelsInPlay } from "../model/position.js";
import {
  boxShape,
  cellShape,
  coordinatesShape,
  forbiddenShape,
  latticeShape,
  lineShape,
  markShape,
  ringShape,
  roundShape,
  rulingShape,
} from "./shapes.js";

/**
 * @import { Dimensions, Panel, Spot } from "../model/layout.js"
 * @typedef {[key: string, make: () => Element]} Piece
 * @typedef {Record<Cell, "good" | "bad">} Highlights a move to recommend, or one to warn of
 */

/** A picture of a large board shows the part in play, but at least this many cells each way. */
const CLOSEST_VIEW = 7;

/** @param {Panel} panel */
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export class Drawing {
  #panels;
  #guides = svg("g");
  #highlights = svg("g");
  #marks = svg("g");
  #outcomes = svg("g");
  #ghost = svg("g", { class: "ghost" });

  /**
   * @param {Dimensions & Pick<Shape, "connect">} shape
   * @param {string} choice of pieces, as in the settings
   */
  constructor(shape, choice = settings.value.pieces) {
    this.layout = layOut(shape);
    this.pieces = piecesFor(shape, choice);
    const { width, height, panels } = this.layout;
    this.#panels = panels.map((panel) => boxShape("panel", panel));
    const captions = (shape.layers > 1 ? panels : []).map((panel) =>
      svg(
        "text",
        { x: centreOf(panel).x, y: panel.y - 20 },
        t("board.layer", { layer: panel.index + 1 }),
      ),
    );
    this.element = svg(
      "svg",
      {
        class: `drawing ${shape.family} ${this.pieces}${isLarge(shape) ? " large" : ""}`,
        viewBox: `0 0 ${width} ${height}`,
        "aria-hidden": "true",
      },
      ...this.#panels,
      ...this.#ruling(shape),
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

  /** @param {import("../model/pieces.js").Board} shape */
  #ruling(shape) {
    const { grid, panels } = this.layout;
    if (shape.family === "gravity") return grid.flat().map((spot) => ringShape("hole", spot, 44));
    if (this.pieces === "marks") return panels.map(rulingShape);
    const stars = starPoints(shape).map(([row, column]) =>
      ringShape("star", grid[row][column], 11),
    );
    return [latticeShape(this.layout), ...stars];
  }

  /**
   * @param {Mark} mark
   * @param {Spot} spot
   * @param {number} [number] of its move
   */
  #mark(mark, spot, number) {
    const { pieces } = this;
    return pieces === "marks" ? markShape(mark, spot) : roundShape(pieces, mark, spot, number);
  }

  /**
   * @param {string} kind its class
   * @param {Spot} spot
   */
  #outline(kind, spot) {
    return this.pieces === "marks" ? cellShape(kind, spot) : ringShape(kind, spot, 50);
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
    this.element.dataset.first = position.first;
    reconcile(this.#highlights, [
      ...this.#highlightPieces(position, highlights),
      ...this.#forbiddenPieces(position),
    ]);
    reconcile(this.#marks, this.#markPieces(position));
    reconcile(this.#outcomes, [...this.#panelPieces(position), ...this.#winPieces(position)]);
    this.#dimMarks(position);
  }

  /**
   * Shows what a move would do, or clears that.
   * @param {Position} position
   * @param {Cell | null} cell
   * @param {"hover" | "armed" | "pending" | "unsent"} stage how near it is to being played
   */
  preview(position, cell, stage = "hover") {
    // In an opening one player places both sides' marks, so this need not be whose turn it is.
    const turn = moverAt(position, position.ply);
    this.#ghost.dataset.stage = stage;
    this.#ghost.replaceChildren();
    this.#guides.replaceChildren();
    if (!cell || !position.turn) return;
    const spot = this.layout.spot(cell);
    this.#ghost.append(this.#mark(turn, spot));
    if (stage === "unsent") this.#ghost.append(this.#outline(`target unsent ${turn}`, spot));
    if (stage === "pending" || stage === "unsent") return;
    if (stage === "armed") this.#ghost.append(this.#outline(`target ${turn}`, spot));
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
      () => this.#outline(`highlight ${kind}`, this.layout.spot(cell)),
    ]);
  }

  /**
   * @param {Position} position
   * @returns {Piece[]}
   */
  #forbiddenPieces({ forbidden = [] }) {
    return forbidden.map((cell) => [`foul ${cell}`, () => forbiddenShape(this.layout.spot(cell))]);
  }

  /**
   * @param {Position} position
   * @returns {Piece[]}
   */
  #markPieces(position) {
    return this.layout.grid.flat().flatMap((spot) => {
      const mark = markAt(position, spot);
      if (!mark) return [];
      const number = this.pieces === "stones" ? position.moves.indexOf(spot.cell) + 1 : 0;
      const make = () => {
        const shape = this.#mark(mark, spot, number);
        shape.style.setProperty("--fall", `${-spot.y}px`);
        return shape;
      };
      return [/** @type {Piece} */ ([`${mark} ${spot.cell} ${number}`, make])];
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
 * The smallest square around some cells, with a margin, that stays on the board.
 * @param {import("../model/layout.js").Layout} layout
 * @param {Cell[]} cells
 * @returns {string} an SVG view box
 */
function viewAround({ width, height, spot }, cells) {
  const spots = cells.map(spot);
  const axes = [spots.map(({ x }) => x), spots.map(({ y }) => y)].map((places) => [
    Math.min(...places),
    Math.max(...places),
  ]);
  const side = Math.max(CLOSEST_VIEW * CELL, ...axes.map(([low, high]) => high - low + 3 * CELL));
  const [[x, across], [y, down]] = [width, height].map((whole, axis) => {
    const [low, high] = axes[axis];
    const size = Math.min(side, whole);
    return [Math.max(0, Math.min((low + high - size) / 2, whole - size)), size];
  });
  return `${x} ${y} ${across} ${down}`;
}

/**
 * A still picture of a position, for cards, lists and help. A large board would be a blur, so it
 * gets solid pieces, and only its part in play is shown.
 * @param {Position} position
 * @param {Cell | null} preview a move to show as about to be played
 */
export function picture(position, preview = null) {
  const large = isLarge(position);
  const drawing = new Drawing(position, large ? "stones" : undefined);
  drawing.show(position);
  drawing.preview(position, preview, "armed");
  drawing.element.classList.add("still");
  if (large && position.ply > 0)
    drawing.element.setAttribute("viewBox", viewAround(drawing.layout, position.moves));
  return drawing.element;
}
