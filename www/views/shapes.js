/** The SVG pieces that a board is drawn from. css/board.css gives them colour and motion. */

import { svg } from "../lib/dom.js";
import { CELL } from "../model/layout.js";

/** @import { Box, Layout, Panel } from "../model/layout.js" */
/** @import { Pieces } from "../model/pieces.js" */

/** Pen strokes around a cell's centre, in the order that a hand draws them. */
const STROKES = {
  x: ["M-24-25Q-2-4 25 25", "M25-25Q-1-3-24 25"],
  o: ["M5-27C-13-30-28-16-28 1S-16 28 0 28 28 16 28 0C28-13 20-24 6-27"],
  drawn: ["M-24-11Q0-14 24-12", "M-24 13Q0 10 24 12"],
};

/**
 * @param {keyof typeof STROKES} sign
 * @param {{x: number, y: number}} centre
 * @param {number} scale
 */
export const markShape = (sign, { x, y }, scale = 1) =>
  svg(
    "g",
    { class: `mark ${sign}`, transform: `translate(${x} ${y}) scale(${scale})` },
    ...STROKES[sign].map((d) => svg("path", { d, pathLength: 1 })),
  );

/**
 * A stone, or a disc with its side's sign cut into it, so that neither rests on colour.
 * @param {Exclude<Pieces, "marks">} pieces
 * @param {Mark} mark
 * @param {{x: number, y: number}} centre
 * @param {number} [number] of the move, written on a stone
 */
export function roundShape(pieces, mark, { x, y }, number) {
  const piece = svg("g", { class: `mark ${mark}`, transform: `translate(${x} ${y})` });
  piece.append(svg("circle", { r: pieces === "stones" ? 46 : 43 }));
  if (pieces === "discs")
    piece.append(...STROKES[mark].map((d) => svg("path", { d, transform: "scale(.55)" })));
  else if (number) piece.append(svg("text", { class: "number" }, `${number}`));
  return piece;
}

/**
 * @param {string} kind its class
 * @param {{x: number, y: number}} centre
 * @param {number} r
 */
export const ringShape = (kind, { x, y }, r) => svg("circle", { class: kind, cx: x, cy: y, r });

/**
 * A no-entry sign, which cannot be taken for an X.
 * @param {{x: number, y: number}} centre
 */
export const forbiddenShape = ({ x, y }) =>
  svg(
    "g",
    { class: "forbidden", transform: `translate(${x} ${y})` },
    svg("circle", { r: 28 }),
    svg("path", { d: "M-19-19 19 19" }),
  );

/**
 * @param {string} kind its class
 * @param {Box} box
 */
export const boxShape = (kind, { x, y, width, height }) =>
  svg("rect", { class: kind, x, y, width, height, rx: 20 });

/**
 * @param {string} kind its class
 * @param {{x: number, y: number}} centre
 */
export const cellShape = (kind, { x, y }) =>
  boxShape(kind, { x: x - 44, y: y - 44, width: 88, height: 88 });

/**
 * A stroke through the centres of some cells, with a little follow-through at each end.
 * @param {string} kind its class
 * @param {{x: number, y: number}[]} centres
 */
export function lineShape(kind, centres) {
  const points = centres.map(({ x, y }) => ({ x, y }));
  for (const [end, inner] of [points, [...points].reverse()]) {
    const reach = (0.3 * CELL) / Math.hypot(end.x - inner.x, end.y - inner.y);
    end.x += (end.x - inner.x) * reach;
    end.y += (end.y - inner.y) * reach;
  }
  const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  return svg("path", { class: kind, d, pathLength: 1 });
}

/** @param {Panel} panel */
export function rulingShape({ x, y, width, height, columns, rows, padding }) {
  const inset = 16;
  /** @param {number} count */
  const offsets = (count) => Array.from({ length: count - 1 }, (_, i) => padding + (i + 1) * CELL);
  const d = [
    ...offsets(columns).map((offset) => `M${x + offset} ${y + inset}v${height - 2 * inset}`),
    ...offsets(rows).map((offset) => `M${x + inset} ${y + offset}h${width - 2 * inset}`),
  ].join("");
  return svg("path", { class: "ruling", d });
}

/**
 * Lines through the cells' centres, for stones to stand on.
 * @param {Layout} layout
 */
export function latticeShape({ grid }) {
  const [first, last] = [grid[0][0], grid[grid.length - 1][grid[0].length - 1]];
  const d = [
    ...grid[0].map(({ x }) => `M${x} ${first.y}V${last.y}`),
    ...grid.map(([{ y }]) => `M${first.x} ${y}H${last.x}`),
  ].join("");
  return svg("path", { class: "ruling lattice", d });
}

/**
 * Row numbers down the left and column letters along the foot, just outside the board.
 * @param {Layout} layout
 */
export function coordinatesShape({ grid, width, height }) {
  const size = Math.max(width, height) / 35;
  const rows = grid.map(([{ cell, y }]) =>
    svg("text", { x: -size * 0.8, y }, cell.replace(/.*[a-z]/, "")),
  );
  const columns = grid[0].map(({ cell, x }) =>
    svg("text", { x, y: height + size * 0.7 }, cell.replace(/[^a-z]/g, "")),
  );
  return svg("g", { class: "coordinates", "font-size": size }, ...rows, ...columns);
}
