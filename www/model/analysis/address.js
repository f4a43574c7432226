/**
 * The address that opens the analysis board as it stands. Its query names the main line or the game.
 * The rest is in the fragment, which no server limits: `#PLY&on=2&side=3,b2,c3&side=4,a1`.
 *
 * - `PLY` is how many moves the board shows. The end of the main line needs none.
 * - `on` is the side line that the board is on, from 1.
 * - Each `side` is a line: how many moves it shares with the line before it, and then its own.
 */

import { analysisLink } from "../links.js";
import { lineOf, linesOf, shared } from "./line.js";

/** @import { Line } from "./line.js" */

/**
 * @param {Line} line
 * @param {{game: Game | null, review: boolean}} subject
 */
export function addressOf(line, { game, review }) {
  const start = game ? `/analysis?game=${game.id}` : analysisLink({ ...line, moves: line.main });
  const lines = linesOf(line);
  const on = lines.indexOf(line.moves);
  const sides = line.others.map((moves, index) => {
    const count = shared(moves, lines[index]);
    return `&side=${count},${moves.slice(count)}`;
  });
  const isPlain = sides.length === 0 && line.ply === line.moves.length;
  const fragment = isPlain ? "" : `#${line.ply}${on ? `&on=${on}` : ""}${sides.join("")}`;
  return `${start}${review ? "&review=1" : ""}${fragment}`;
}

/**
 * Whether a fragment is the board's, and not an anchor such as the skip link's.
 * @param {string} fragment
 */
export const isBoardFragment = (fragment) => /^(#\d|$)/.test(fragment);

/**
 * Adds a fragment's side lines to a board, and goes to its place. The moves are not checked.
 * @param {Line} line
 * @param {string} fragment with its #
 * @returns {Line}
 */
export function followFragment(line, fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const lines = [line.main];
  for (const side of fields.getAll("side")) {
    const [count, ...own] = side.toLowerCase().split(",").filter(Boolean);
    lines.push([...lines[lines.length - 1].slice(0, Number(count)), ...own]);
  }
  // Only a game has side lines that go on after its end.
  const isGame = lines.slice(1).some((moves) => shared(line.main, moves) === line.main.length);
  const main = { ...line, moves: line.main };
  const tree = lineOf(main, line.fixed || isGame, [...lines, ...line.others]);
  const wanted = lines[Number(fields.get("on")) || -1] ?? line.moves;
  const moves = linesOf(tree).find((it) => shared(wanted, it) === wanted.length) ?? tree.main;
  const ply = Number(/^#(\d+)/.exec(fragment)?.[1] ?? line.ply);
  return { ...tree, moves, ply: Math.min(ply, moves.length) };
}
