/**
 * The moves on the analysis board: a tree of variations, and a place in it.
 *
 * The tree is kept as its whole lines, each from the first move to a last one, in the order in which
 * they are read: lines that start alike are together, and the earlier is the preferred one.
 */

/**
 * @typedef {object} Tree
 * @property {Cell[]} main the first line
 * @property {Cell[][]} others
 * @property {boolean} fixed whether the main line is a game, which nothing extends or replaces
 * @property {number} ply how many of `moves` the board shows
 * @typedef {MoveSequence & Tree} Line `moves` is `main` itself, or one of `others`
 */

/**
 * How many moves two lists share at their start.
 * @param {Cell[]} moves
 * @param {Cell[]} others
 */
export function shared(moves, others) {
  const index = moves.findIndex((cell, ply) => cell !== others[ply]);
  return index < 0 ? moves.length : index;
}

/**
 * @param {Cell[]} moves
 * @param {Cell[]} start
 */
const startsWith = (moves, start) => shared(start, moves) === start.length;

/**
 * Lines that agree so far, grouped by their next move. Those that end here are left out.
 * @param {Cell[][]} lines
 * @param {number} ply
 */
export function branchesAt(lines, ply) {
  const going = lines.filter((moves) => moves.length > ply);
  const cells = new Set(going.map((moves) => moves[ply]));
  return [...cells].map((cell) => going.filter((moves) => moves[ply] === cell));
}

/**
 * In reading order, and without any line that another contains.
 * @param {Cell[][]} lines
 * @returns {Cell[][]}
 */
function inOrder(lines, ply = 0) {
  const branches = lines.length > 1 ? branchesAt(lines, ply) : [];
  return branches.length ? branches.flatMap((branch) => inOrder(branch, ply + 1)) : [lines[0]];
}

/** @param {Line} line */
export const linesOf = ({ main, others }) => [main, ...others];

/**
 * The first line that passes through a position, with the board at that position.
 * @param {Line} line
 * @param {Cell[]} path moves that are in the tree
 * @returns {Line}
 */
export const through = (line, path) => ({
  ...line,
  moves: linesOf(line).find((moves) => startsWith(moves, path)) ?? line.main,
  ply: path.length,
});

/**
 * @param {Line} line
 * @param {Cell[][]} lines the new tree's, the preferred first
 * @param {Cell[]} path where the board is to be
 */
function regrown(line, lines, path) {
  const tree = inOrder(line.fixed ? [line.main, ...lines] : lines);
  const main = line.fixed ? line.main : tree[0];
  return through({ ...line, main, others: tree.filter((moves) => !startsWith(main, moves)) }, path);
}

/**
 * A board at the end of its main line.
 * @param {MoveSequence} sequence the main line
 * @param {boolean} fixed
 * @param {Cell[][]} others
 */
export const lineOf = ({ mode, first, moves }, fixed, others = []) =>
  regrown({ mode, first, moves, main: moves, others, fixed, ply: 0 }, [moves, ...others], moves);

/**
 * @param {MoveSequence} sequence
 * @param {number} ply
 * @returns {MoveSequence}
 */
export const upTo = ({ mode, first, moves }, ply) => ({ mode, first, moves: moves.slice(0, ply) });

/**
 * The moves that lead to the position shown.
 * @param {Line} line
 */
export const pathOf = ({ moves, ply }) => moves.slice(0, ply);

/**
 * The ply at which the line leaves the main one, or null if it does not.
 * @param {Line} line
 */
export const forkOf = ({ moves, main }) => (moves === main ? null : shared(moves, main));

/**
 * Plays `cells` from the position shown. Moves that the tree lacks join it.
 * @param {Line} line
 * @param {Cell[]} cells
 * @returns {Line}
 */
export function played(line, cells) {
  const path = [...pathOf(line), ...cells];
  if (startsWith(line.moves, path)) return { ...line, ply: path.length };
  return regrown(line, [...linesOf(line), path], path);
}

/**
 * Makes the line shown the main one, or in a game the first of the side lines at each fork.
 * @param {Line} line
 * @returns {Line | null} null if that changes nothing
 */
export function promoted(line) {
  const { main, others } = regrown(line, [line.moves, ...linesOf(line)], []);
  const isSame = main === line.main && others.every((moves, index) => moves === line.others[index]);
  return isSame ? null : { ...line, main, others };
}

/**
 * Deletes the move shown, and all that follows it.
 * @param {Line} line
 * @returns {Line | null} null if there is no such move, or it is a game's
 */
export function pruned(line) {
  const path = pathOf(line);
  if (path.length === 0 || (line.fixed && startsWith(line.main, path))) return null;
  const before = path.slice(0, -1);
  const lines = linesOf(line).map((moves) => (startsWith(moves, path) ? before : moves));
  return regrown(line, lines, before);
}

/**
 * Goes to another move that was tried in place of the one shown.
 * @param {Line} line
 * @param {number} step 1 for the next, and -1 for the one before
 * @returns {Line | null} null if there is none
 */
export function sidestepped(line, step) {
  const { moves, ply } = line;
  if (ply === 0) return null;
  const rivals = linesOf(line).filter((rival) => shared(rival, moves) >= ply - 1);
  const branches = branchesAt(rivals, ply - 1);
  const next = branches[branches.findIndex((branch) => branch.includes(moves)) + step];
  return next ? { ...line, moves: next[0] } : null;
}
