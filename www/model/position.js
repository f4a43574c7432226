/** Reading a position that the server sent. Nothing here decides what is legal or who has won. */

/** @import { Layout, Panel, Spot } from "./layout.js" */

/** @type {readonly Mark[]} */
export const MARKS = ["x", "o"];

const LOCAL_BOARDS = ["top", "middle", "bottom"]
  .flatMap((row) => ["left", "middle", "right"].map((column) => `${row} ${column}`))
  .with(4, "centre");

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export const other = (mark) => (mark === "x" ? "o" : "x");

/**
 * Who makes the move that follows `ply` others.
 * @param {Pick<MoveSequence, "first">} sequence
 * @param {number} ply
 */
export const moverAt = ({ first }, ply) => (ply % 2 === 0 ? first : other(first));

/**
 * @param {Position} position
 * @param {Spot} spot
 */
export const markAt = ({ board }, { row, column }) =>
  MARKS.find((mark) => mark === board[row][column]) ?? null;

/**
 * How one of Ultimate's small boards was closed, or null while it is open.
 * @param {Position} position
 * @param {Panel} panel
 * @returns {Mark | "drawn" | null}
 */
export function panelOutcome({ boards }, { index }) {
  const sign = boards?.join("")[index];
  return sign === "=" ? "drawn" : (MARKS.find((mark) => mark === sign) ?? null);
}

/**
 * Ultimate's small boards that hold a legal move.
 * @param {Position} position
 * @param {Layout} layout
 */
export const panelsInPlay = ({ boards, legal }, layout) =>
  boards ? [...new Set(legal.map((cell) => layout.spot(cell).panel))] : [];

/** @param {Panel} panel */
export const panelName = ({ index }) => `${LOCAL_BOARDS[index]} board`;

/**
 * The legal move that a tap on `cell` means, if any. Under gravity the whole column is a target.
 * @param {Position} position
 * @param {Cell} cell
 */
export const moveFor = ({ family, legal }, cell) =>
  legal.find((move) => (family === "gravity" ? move[0] === cell[0] : move === cell)) ?? null;

/**
 * Where the side to move has to play, or nothing if the game has no such rule.
 * @param {Position} position
 * @param {Layout} layout
 */
export function whereToPlay(position, layout) {
  const panels = panelsInPlay(position, layout);
  if (panels.length === 0) return "";
  return panels.length === 1 ? `the ${panelName(panels[0])}` : "any open board";
}

/**
 * What a screen reader calls a cell.
 * @param {Position} position
 * @param {Layout} layout
 * @param {Spot} spot
 */
export function spokenName(position, layout, spot) {
  const { cell, panel } = spot;
  const mark = markAt(position, spot);
  const move = moveFor(position, cell);
  const sent = position.sends?.[cell];
  const outcome = panelOutcome(position, panel);
  return [
    cell.replace(/(\d):/, "layer $1, "),
    mark?.toUpperCase() ?? "empty",
    position.moves.at(-1) === cell && "last move",
    mark && position.fading?.[mark] === cell && "vanishes next",
    move && move !== cell && `drops to ${move}`,
    position.boards && panelName(panel),
    outcome && (outcome === "drawn" ? outcome : `won by ${outcome.toUpperCase()}`),
    sent && `sends to the ${panelName(layout.spot(sent).panel)}`,
    sent === null && "gives a free choice",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * How to win, in a sentence.
 * @param {Pick<Shape, "family" | "connect">} shape
 */
export function goal({ family, connect }) {
  if (family === "ultimate") return "Win three small boards in a row.";
  if (family === "misere") return `Careful: ${connect} in a row loses.`;
  if (family === "qubic") return "Get 4 in a row, within a layer or through all four.";
  if (family === "vanishing") return "Get 3 in a row. A faded mark is the next to go.";
  return `Get ${connect} in a row.`;
}
