// The rules, written apart from the program's so that no contestant judges its own games.
// A move is `row * width + column` with rows from the top, and the sides are 0 and 1.

const STEPS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

class Grid {
  family = "grid";
  moves = [];
  winner = null;

  constructor(width, height, connect) {
    Object.assign(this, { width, height, connect });
    this.marks = new Array(width * height).fill(null);
  }

  get turn() {
    return this.moves.length % 2;
  }

  get over() {
    return this.winner !== null || this.legal().length === 0;
  }

  /** Null if it is off the board. */
  cellAt(row, column) {
    const inside = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return inside ? row * this.width + column : null;
  }

  spotOf(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  nameOf(cell) {
    const [row, column] = this.spotOf(cell);
    return String.fromCharCode(97 + column) + (this.height - row);
  }

  record() {
    return this.moves.map((move) => this.nameOf(move)).join(" ");
  }

  legal() {
    return [...this.marks.keys()].filter((cell) => this.marks[cell] === null);
  }

  /** Marks a cell, whoever's turn it is. */
  place(cell, side) {
    this.marks[cell] = side;
    const [row, column] = this.spotOf(cell);
    const reach = (down, right) => {
      let steps = 1;
      while (this.marks[this.cellAt(row + steps * down, column + steps * right)] === side) steps++;
      return steps - 1;
    };
    const length = ([down, right]) => reach(down, right) + 1 + reach(-down, -right);
    if (STEPS.some((step) => length(step) >= this.connect)) this.winner = side;
  }

  play(move) {
    this.place(move, this.turn);
    this.moves.push(move);
  }
}

class Ultimate extends Grid {
  family = "ultimate";
  boards = Array.from({ length: 9 }, () => new Grid(3, 3, 3));
  whole = new Grid(3, 3, 3);

  constructor() {
    super(9, 9, 3);
  }

  split(cell) {
    const [row, column] = this.spotOf(cell);
    const board = Math.floor(row / 3) * 3 + Math.floor(column / 3);
    return { board, square: (row % 3) * 3 + (column % 3) };
  }

  legal() {
    const open = this.boards.map((board) => !board.over);
    const sent = this.moves.length > 0 ? this.split(this.moves.at(-1)).square : null;
    const playable = (board) => (open[sent] ? board === sent : open[board]);
    return super.legal().filter((cell) => playable(this.split(cell).board));
  }

  place(cell, side) {
    this.marks[cell] = side;
    const { board, square } = this.split(cell);
    this.boards[board].place(square, side);
    if (this.boards[board].winner === side) this.whole.place(board, side);
    this.winner = this.whole.winner;
  }
}

/** Returns a function that starts a game of the mode. */
export function refereeFor(mode) {
  if (mode === "ultimate") return () => new Ultimate();
  const spelled = { classic: "grid-3x3-3", gomoku: "grid-15x15-5" }[mode] ?? mode;
  const size = /^grid-(\d+)x(\d+)-(\d+)$/.exec(spelled)?.slice(1).map(Number);
  if (!size) throw new Error(`The referee knows Ultimate and the grids, not "${mode}".`);
  return () => new Grid(...size);
}
