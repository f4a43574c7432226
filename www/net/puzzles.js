/** The API's routes for puzzles. */

import { request } from "./http.js";
import { loadSession, setSession, signedOut } from "./session.js";

/** @returns {Promise<string[]>} */
export async function getPuzzleModes() {
  /** @type {Replies["listPuzzles"]} */
  const { modes } = await request("GET", "/puzzles");
  return modes.map(({ mode }) => mode);
}

/**
 * @param {string} id
 * @returns {Promise<Puzzle>}
 */
export const getPuzzle = (id) => request("GET", `/puzzles/${id}`);

/**
 * @param {string | null} mode
 * @returns {Promise<Puzzle>}
 */
export const getDailyPuzzle = (mode) => request("GET", "/puzzles/daily", { query: { mode } });

/**
 * @param {string | null} mode
 * @param {number | null} rating to aim at, in place of the player's
 * @param {string} [except] the id of the puzzle on show
 * @returns {Promise<Puzzle>}
 */
export const getNextPuzzle = (mode, rating, except) =>
  request("GET", "/puzzles/next", { query: { mode, rating, except } });

/**
 * @param {Puzzle} puzzle
 * @param {Player} player
 * @returns {Promise<PuzzleProgress>}
 */
export const getProgress = ({ id }, player) =>
  request("GET", `/puzzles/${id}/attempts`, { player });

/** Only once for a page, so that a browser that keeps no cookie does not make guest after guest. */
let mayBecomeGuest = true;

/** Makes a newcomer a guest, as a first game does. If that fails, they solve without a rating. */
async function becomeGuest() {
  const known = await loadSession();
  if (known.player || signedOut.value || !mayBecomeGuest) return;
  const made = await request("POST", "/players").catch(() => null);
  if (!made) return;
  mayBecomeGuest = false;
  setSession({ ...known, player: made.player });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} question
 * @param {Cell[]} moves
 */
async function ask({ id }, question, moves) {
  await becomeGuest();
  return request("POST", `/puzzles/${id}/${question}`, { body: { moves } });
}

/** @type {(puzzle: Puzzle, moves: Cell[]) => Promise<Attempt>} */
export const sendAttempt = (puzzle, moves) => ask(puzzle, "attempts", moves);

/** @type {(puzzle: Puzzle, moves: Cell[]) => Promise<PuzzleHint>} */
export const askForHint = (puzzle, moves) => ask(puzzle, "hint", moves);

/** @type {(puzzle: Puzzle, moves: Cell[]) => Promise<PuzzleSolution>} */
export const askForSolution = (puzzle, moves) => ask(puzzle, "solution", moves);
