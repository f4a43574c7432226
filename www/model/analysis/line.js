/** The moves on the analysis board: a main line, at most one branch off it, and a place in them. */

import { analysisLink } from "../links.js";

/**
 * @typedef {object} Place
 * @property {Cell[]} main `moves` is either this, or a branch
 * @property {number} ply how many of `moves` the board shows
 * @typedef {MoveSequence & Place} Line
 */

/**
 * How many moves two lists share at their start.
 * @param {Cell[]} moves
 * @param {Cell[]} others
 */
function shared(moves, others) {
  const index = moves.findIndex((cell, ply) => cell !== others[ply]);
  return index < 0 ? moves.length : index;
}

/**
 * @param {MoveSequence} sequence
 * @param {Cell[]} main
 * @returns {Line}
 */
export const lineOf = ({ mode, first, moves }, main = moves) => ({
  mode,
  first,
  main,
  moves: shared(moves, main) === moves.length ? main : moves,
  ply: moves.length,
});

/**
 * @param {MoveSequence} sequence
 * @param {number} ply
 * @returns {MoveSequence}
 */
export const upTo = ({ mode, first, moves }, ply) => ({ mode, first, moves: moves.slice(0, ply) });

/**
 * The ply at which the line leaves the main one, or null if it does not.
 * @param {Line} line
 */
export const forkOf = ({ moves, main }) => (moves === main ? null : shared(moves, main));

/**
 * The line once `cells` are played from the position shown.
 * @param {Line} line
 * @param {Cell[]} cells
 * @param {boolean} fixed whether the main line is a game, which moves after its end do not extend
 * @returns {Line}
 */
export function played(line, cells, fixed) {
  const moves = [...line.moves.slice(0, line.ply), ...cells];
  if (shared(moves, line.moves) === moves.length) return { ...line, ply: moves.length };
  const extended = !fixed && shared(moves, line.main) === line.main.length;
  return lineOf({ ...line, moves }, extended ? moves : line.main);
}

/**
 * The address that opens the board as it stands. Like a game's, it ends in #PLY short of the end.
 * @param {Line} line
 * @param {{game: Game | null, review: boolean}} subject
 */
export function addressOf(line, { game, review }) {
  const branch = forkOf(line) === null ? "" : `&moves=${line.moves}`;
  const start = game ? `/analysis?game=${game.id}${branch}` : analysisLink(line);
  // Without a game, the address of a branch does not hold the moves that were reviewed.
  const reviewed = review && (game || !branch);
  return `${start}${reviewed ? "&review=1" : ""}${line.ply < line.moves.length ? `#${line.ply}` : ""}`;
}
