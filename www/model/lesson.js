/** The steps of the lesson on Ultimate. Each judges a move by the position that the server sends. */

/**
 * @typedef {object} Step
 * @property {string} name its sentences' place in the catalogue, under learn.steps
 * @property {string} moves those that set up the board, separated by spaces
 * @property {Cell} hint a move that does it
 * @property {(before: Position, after: Position) => boolean} isDone
 */

/** @param {Position} position */
const boardsOfX = ({ boards = [] }) => [...boards.join("")].filter((sign) => sign === "x").length;

/** @type {Step["isDone"]} */
const winsBoard = (before, after) => boardsOfX(after) > boardsOfX(before);

/** @type {Step[]} */
export const LESSON = [
  {
    name: "send",
    moves: "",
    hint: "f6",
    isDone: (_, after) => after.legal.includes("h8"),
  },
  {
    name: "sent",
    moves: "f6 g7",
    hint: "b2",
    isDone: (_, after) => after.moves.at(-1) === "b2",
  },
  {
    name: "small",
    moves: "c8 g6 a8 b6 e9 d9",
    hint: "b8",
    isDone: winsBoard,
  },
  {
    name: "closed",
    moves: "c8 g6 a8 b6 e9 d9 b8 d5 a6 g5 a4 c1 h1 d3",
    hint: "a5",
    isDone: winsBoard,
  },
  {
    name: "large",
    moves:
      "c8 g6 a8 b6 e9 d9 b8 e5 f6 i8 i4 i1 g1 b1 f2 h5 d6 d1 c2 i6 g8 a4 c3 h9 f7 h2 e6 f9 g9 g4 c1 g3",
    hint: "g7",
    isDone: (_, after) => after.result?.winner === "x",
  },
];
