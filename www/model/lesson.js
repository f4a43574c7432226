/** The steps of the lesson on Ultimate. Each judges a move by the position that the server sends. */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} task
 * @property {string} moves those that set up the board, parted by spaces
 * @property {Cell} hint a move that does it
 * @property {(before: Position, after: Position) => boolean} isDone
 * @property {string} praise
 * @property {string} miss for a legal move that does not do it
 */

/** @param {Position} position */
const boardsOfX = ({ boards = [] }) => [...boards.join("")].filter((sign) => sign === "x").length;

/** @type {Step["isDone"]} */
const winsBoard = (before, after) => boardsOfX(after) > boardsOfX(before);

/** @type {Step[]} */
export const LESSON = [
  {
    title: "Your move sends the other side",
    task: "You are X. The cell that you pick names the board where O must play. Send O to the top right board.",
    moves: "",
    hint: "f6",
    isDone: (_, after) => after.legal.includes("h8"),
    praise: "A top right cell, in any board, sends O to the top right board. It is lit now.",
    miss: "That sends O somewhere else. Pick the top right cell of any small board.",
  },
  {
    title: "Play where you are sent",
    task: "O picked a bottom left cell, so you must play in the bottom left board. Take its centre.",
    moves: "f6 g7",
    hint: "b2",
    isDone: (_, after) => after.moves.at(-1) === "b2",
    praise: "Good. And because that is a centre cell, O has to play in the centre board.",
    miss: "That is allowed, but try the centre of the lit board.",
  },
  {
    title: "Win a small board",
    task: "Three in a row wins a small board. You have two in the lit one. Finish the row.",
    moves: "c8 g6 a8 b6 e9 d9",
    hint: "b8",
    isDone: winsBoard,
    praise: "The board is yours, and it is closed: nobody plays there again.",
    miss: "That makes no row. Look between your two marks.",
  },
  {
    title: "A closed board frees you",
    task: "O has sent you to a closed board, so you may play in any open one. Use that to win another board.",
    moves: "c8 g6 a8 b6 e9 d9 b8 d5 a6 g5 a4 c1 h1 d3",
    hint: "a5",
    isDone: winsBoard,
    praise: "A free choice is strong, so think twice before you give one away.",
    miss: "You may play there, but it wins nothing. Find the board where you have two in a line.",
  },
  {
    title: "Three boards in a row win",
    task: "The small boards make one large one. Take the lit board, and the game is yours.",
    moves:
      "c8 g6 a8 b6 e9 d9 b8 e5 f6 i8 i4 i1 g1 b1 f2 h5 d6 d1 c2 i6 g8 a4 c3 h9 f7 h2 e6 f9 g9 g4 c1 g3",
    hint: "g7",
    isDone: (_, after) => after.result?.winner === "x",
    praise: "You win! That is every rule. A game with no move left is a draw.",
    miss: "That does not win the board. Look for two of your marks in a line.",
  },
];
