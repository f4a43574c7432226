// Where a match's games start. An opening is a list of the referee's moves.
import { createHash } from "node:crypto";

const TRIES = 1000;

/** Returns a function that picks from a list, in the same way for the same seed. */
function picker(seed) {
  let count = 0;
  return (list) => {
    const bits = createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE();
    return list[bits % list.length];
  };
}

/**
 * The side to move wins a grid game that starts in the open. So the opening is played by an edge,
 * which cramps both sides, and the first mover's stones stand no further in than the other's.
 */
function balancedCells(game) {
  const inset = (cell) => {
    const [row, column] = game.spotOf(cell);
    return Math.min(row, column, game.height - 1 - row, game.width - 1 - column);
  };
  const distance = (a, b) =>
    Math.max(...game.spotOf(a).map((part, axis) => Math.abs(part - game.spotOf(b)[axis])));
  const [least, most] = game.turn === 0 ? [0, 1] : [1, 2];
  return game
    .legal()
    .filter((cell) => inset(cell) >= least && inset(cell) <= most)
    .filter((cell) => game.moves.length === 0 || distance(cell, game.moves[0]) <= 3);
}

function randomOpening(game, pick, plies) {
  while (game.moves.length < plies && !game.over) {
    const balanced = game.family === "grid" ? balancedCells(game) : [];
    game.play(pick(balanced.length > 0 ? balanced : game.legal()));
  }
  return game;
}

/** No opening comes twice while others are to be found. */
export function seededOpenings(newGame, { count, seed, plies }) {
  const pick = picker(seed);
  const length = plies ?? (newGame().family === "grid" ? Math.min(4, newGame().connect - 1) : 2);
  const found = new Map();
  for (let misses = 0; found.size < count && misses < TRIES; ) {
    const game = randomOpening(newGame(), pick, length);
    if (game.over || found.has(game.record())) misses++;
    else found.set(game.record(), game.moves);
  }
  return repeated([...found.values()], count);
}

/** Reads a list of moves from each line. `#` starts a comment. */
export function readOpenings(newGame, text, count) {
  const openings = text.split("\n").map((line, index) => {
    const game = newGame();
    for (const name of line.replace(/#.*/, "").match(/[^\s,]+/g) ?? []) {
      const move = game.legal().find((cell) => game.nameOf(cell) === name.toLowerCase());
      if (move !== undefined) game.play(move);
      if (move === undefined || game.over)
        throw new Error(`Line ${index + 1} of the openings: ${name} is illegal or ends the game.`);
    }
    return game.moves;
  });
  return repeated(
    openings.filter((moves) => moves.length > 0),
    count,
  );
}

function repeated(openings, count) {
  if (openings.length === 0) throw new Error("There is no opening to play.");
  return Array.from({ length: count }, (_, index) => openings[index % openings.length]);
}
