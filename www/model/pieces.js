/** What a board's marks look like: pen strokes, stones on the lines, or discs in a frame. */

/**
 * @typedef {"marks" | "stones" | "discs"} Pieces
 * @typedef {Pick<Shape, "family" | "width" | "height" | "connect">} Board
 */

/** From this many cells a side, five in a row is played with stones. */
const LARGE = 9;

/** @param {Board} board */
export const isLarge = ({ width, height }) => Math.max(width, height) > LARGE;

/**
 * @param {Board} board
 * @param {string} choice "marks", "stones", or "auto" for what the game's players are used to
 * @returns {Pieces}
 */
export function piecesFor({ family, width, height, connect }, choice) {
  if (choice === "marks") return "marks";
  if (family === "gravity") return "discs";
  if (family !== "grid" && family !== "misere") return "marks";
  const isGomoku = family === "grid" && connect === 5 && Math.min(width, height) >= LARGE;
  return isGomoku || choice === "stones" ? "stones" : "marks";
}

/**
 * The dots that help the eye across a board of stones, as indices of row and column.
 * @param {Board} board
 */
export function starPoints({ width, height }) {
  const shorter = Math.min(width, height);
  const inset = shorter >= 13 ? 3 : 2;
  const corners = [inset, height - 1 - inset].flatMap((row) =>
    [inset, width - 1 - inset].map((column) => [row, column]),
  );
  const centre = width % 2 && height % 2 ? [[(height - 1) / 2, (width - 1) / 2]] : [];
  return [...(shorter >= LARGE ? corners : []), ...centre];
}
