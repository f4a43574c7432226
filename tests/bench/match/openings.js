// Where a match's games start. An opening is a list of the referee's moves.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";

const TRIES = 1000;
const EVEN_VALUE = 0.2; // an expected score of 40 to 60%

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

/** Returns a test of whether `noughts analyse` finds a game even. It always answers the same. */
export function evenBy(program, mode, nodes) {
  return (game) => {
    const moves = game.moves.map((move) => game.nameOf(move));
    const answer = execFileSync(program, ["analyse", mode, ...moves, "--nodes", String(nodes)]);
    return Math.abs(JSON.parse(answer).value) <= EVEN_VALUE;
  };
}

/**
 * Returns a function that gives the next opening that `accepts` takes. No opening comes twice while
 * others are to be found.
 */
export function seededOpenings(newGame, { seed, plies, accepts }) {
  const pick = picker(seed);
  const length = plies ?? (newGame().family === "grid" ? Math.min(4, newGame().connect - 1) : 2);
  const seen = new Set();
  const found = [];
  let repeat = null;
  return () => {
    for (let tries = 0; !repeat && tries < TRIES; tries++) {
      const game = randomOpening(newGame(), pick, length);
      if (game.over || seen.has(game.record())) continue;
      seen.add(game.record());
      if (!accepts(game)) continue;
      found.push(game.moves);
      return game.moves;
    }
    repeat ??= inTurn(found);
    return repeat();
  };
}

/** Reads a list of moves from each line. `#` starts a comment. Returns as seededOpenings. */
export function readOpenings(newGame, text) {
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
  return inTurn(openings.filter((moves) => moves.length > 0));
}

function inTurn(openings) {
  if (openings.length === 0) throw new Error("There is no opening to play.");
  let count = 0;
  return () => openings[count++ % openings.length];
}
