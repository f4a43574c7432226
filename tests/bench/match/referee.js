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
  gomocupRule = 0;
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
    return this.winner !== null || !this.marks.some((_, cell) => this.allows(cell));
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

  allows(cell) {
    return this.marks[cell] === null;
  }

  legal() {
    return [...this.marks.keys()].filter((cell) => this.allows(cell));
  }

  /** The cell that lies `steps` from another along a direction, or null. */
  along(cell, [down, right], steps) {
    const [row, column] = this.spotOf(cell);
    return this.cellAt(row + steps * down, column + steps * right);
  }

  /** The unbroken run through a marked cell: its length, and the cells just beyond its ends. */
  runThrough(cell, step) {
    const beyond = (sign) => {
      let steps = sign;
      while (this.marks[this.along(cell, step, steps)] === this.marks[cell]) steps += sign;
      return steps;
    };
    const [before, after] = [beyond(-1), beyond(1)];
    const ends = [before, after].map((steps) => this.along(cell, step, steps));
    return { length: after - before - 1, ends };
  }

  wins({ length }) {
    return length >= this.connect;
  }

  /** Marks a cell, whoever's turn it is. */
  place(cell, side) {
    this.marks[cell] = side;
    if (STEPS.some((step) => this.wins(this.runThrough(cell, step), side))) this.winner = side;
  }

  play(move) {
    this.place(move, this.turn);
    this.moves.push(move);
  }
}

class Exact extends Grid {
  gomocupRule = 1;

  wins({ length }) {
    return length === this.connect;
  }
}

class Caro extends Grid {
  gomocupRule = 9;

  wins({ length, ends }, side) {
    return length === 5 && !ends.every((cell) => this.marks[cell] === 1 - side);
  }
}

class Renju extends Grid {
  gomocupRule = 4;

  wins({ length }, side) {
    return side === 0 ? length === 5 : length >= 5;
  }

  allows(cell) {
    return super.allows(cell) && (this.turn === 1 || this.judge(cell) !== "foul");
  }

  /** What `look` returns while the first mover has a mark on an empty cell. */
  trying(cell, look) {
    this.marks[cell] = 0;
    const seen = look();
    this.marks[cell] = null;
    return seen;
  }

  /** The empty cells where one more mark would lengthen the run through `cell`. */
  extensions(cell, step) {
    return this.runThrough(cell, step).ends.filter((end) => this.marks[end] === null);
  }

  completions(cell, step) {
    const makesFive = () => this.runThrough(cell, step).length === 5;
    return this.extensions(cell, step).filter((end) => this.trying(end, makesFive));
  }

  isOpenFour(cell, step) {
    return this.runThrough(cell, step).length === 4 && this.completions(cell, step).length === 2;
  }

  isThree(cell, step) {
    return this.extensions(cell, step).some(
      (end) => this.trying(end, () => this.isOpenFour(cell, step)) && this.judge(end) === "plain",
    );
  }

  /** "five", "foul" or "plain", for the first mover's mark on an empty cell. */
  judge(cell) {
    return this.trying(cell, () => {
      const lengths = STEPS.map((step) => this.runThrough(cell, step).length);
      if (lengths.includes(5)) return "five";
      if (lengths.some((length) => length > 5)) return "foul";
      const fours = STEPS.flatMap((step) =>
        this.completions(cell, step).slice(this.isOpenFour(cell, step) ? 1 : 0),
      );
      const isFoul =
        fours.length > 1 || STEPS.filter((step) => this.isThree(cell, step)).length > 1;
      return isFoul ? "foul" : "plain";
    });
  }
}

class Ultimate extends Grid {
  family = "ultimate";
  boards = Array.from({ length: 9 }, () => new Grid(3, 3, 3));
  whole = new Grid(3, 3, 3);
  playable = this.boards.map(() => true);

  constructor() {
    super(9, 9, 3);
  }

  split(cell) {
    const [row, column] = this.spotOf(cell);
    const board = Math.floor(row / 3) * 3 + Math.floor(column / 3);
    return { board, square: (row % 3) * 3 + (column % 3) };
  }

  allows(cell) {
    return super.allows(cell) && this.playable[this.split(cell).board];
  }

  place(cell, side) {
    this.marks[cell] = side;
    const { board, square } = this.split(cell);
    this.boards[board].place(square, side);
    if (this.boards[board].winner === side) this.whole.place(board, side);
    this.winner = this.whole.winner;
    const isFree = this.boards[square].over;
    this.playable = this.boards.map((each, index) => (isFree ? !each.over : index === square));
  }
}

class UltimateMost extends Ultimate {
  place(cell, side) {
    super.place(cell, side);
    if (this.winner !== null || !this.boards.every((board) => board.over)) return;
    const [first, second] = [0, 1].map(
      (owner) => this.boards.filter((board) => board.winner === owner).length,
    );
    if (first !== second) this.winner = first > second ? 0 : 1;
  }
}

const NAMED = new Map([
  ["ultimate", () => new Ultimate()],
  ["ultimate-most", () => new UltimateMost()],
  ["classic", () => new Grid(3, 3, 3)],
  ["gomoku", () => new Grid(15, 15, 5)],
  ["standard", () => new Exact(15, 15, 5)],
  ["renju", () => new Renju(15, 15, 5)],
  ["caro", () => new Caro(15, 15, 5)],
]);

/** Returns a function that starts a game of the mode. */
export function refereeFor(mode) {
  if (NAMED.has(mode)) return NAMED.get(mode);
  const [, name, ...size] = /^(grid|exact)-(\d+)x(\d+)-(\d+)$/.exec(mode) ?? [];
  if (!name) throw new Error(`The referee knows Ultimate and the grids, not "${mode}".`);
  return () => new (name === "exact" ? Exact : Grid)(...size.map(Number));
}
