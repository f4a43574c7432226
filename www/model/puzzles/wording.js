/** What a puzzle's page says. Every verdict in it is the server's. */

import { language, t } from "../../lib/words.js";
import { modeTitle } from "../modes.js";
import { piecesFor } from "../pieces.js";

/**
 * @typedef {{sentences: string[], tone?: "good" | "bad"}} Feedback
 * @typedef {"right" | "slower" | "wrong" | "help"} Sign one thing that a solver did
 */

/** @type {Record<Sign, string>} */
const SQUARES = { right: "🟩", slower: "🟨", wrong: "🟥", help: "💡" };

/**
 * The solver's moves in a win of so many plies.
 * @param {number} plies
 */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** @param {string} date such as 2026-01-31 */
const dayOf = (date) =>
  new Date(date).toLocaleDateString(language, { day: "numeric", month: "short", timeZone: "UTC" });

/** @param {Puzzle} puzzle */
export const kindOf = ({ mode, date }) =>
  date
    ? t("puzzles.daily", { mode: modeTitle(mode), date: dayOf(date) })
    : t("puzzles.plain", { mode: modeTitle(mode) });

/**
 * @param {Puzzle} puzzle
 * @param {string} choice of pieces, as in the settings
 */
export function taskOf(puzzle, choice) {
  const colour = puzzle.turn === puzzle.first ? "black" : "white";
  const side = piecesFor(puzzle, choice) === "stones" ? colour : puzzle.turn;
  return t(`puzzles.task.${side}`, { count: movesIn(puzzle.plies) });
}

/**
 * A win in one needs no explaining.
 * @param {Theme | null} theme
 */
export const themeSentences = (theme) =>
  theme && theme !== "win_in_one" ? [t(`puzzles.theme.${theme}`)] : [];

/**
 * Only a move that is proved to lose or draw promises that playing on will show why.
 * @param {Cell} move
 * @param {Attempt} verdict
 */
function failureSentences(move, { failing, plies, refutation }) {
  const reply = refutation?.[0];
  if (failing === "no_quick_win") {
    const proved = t("puzzles.no_quick_win", { move, count: movesIn(plies) });
    return [proved, t("puzzles.may_win_later"), t("puzzles.answered", { reply })];
  }
  const proved = failing === "loses" ? t("puzzles.loses", { move }) : t("puzzles.draws", { move });
  return reply ? [proved, t("puzzles.refuted", { reply })] : [proved];
}

/**
 * @param {Cell} move
 * @param {Attempt} verdict
 * @returns {Feedback}
 */
export function feedbackOn(move, verdict) {
  const { status, slower, reply, plies, theme } = verdict;
  if (slower) return { sentences: [t("puzzles.slower", { move })] };
  if (status === "solved")
    return { sentences: [t("puzzles.solved"), ...themeSentences(theme)], tone: "good" };
  if (status === "continue")
    return { sentences: [t("puzzles.right", { reply, count: movesIn(plies) - 1 })], tone: "good" };
  return { sentences: failureSentences(move, verdict), tone: "bad" };
}

/**
 * @param {Puzzle} puzzle
 * @param {Cell[]} plies that were right before the page was left
 * @returns {Feedback}
 */
export function feedbackOnReturn(puzzle, plies) {
  const count = movesIn(puzzle.plies - plies.length);
  const sentence = count ? t("puzzles.right", { reply: plies.at(-1), count }) : t("puzzles.solved");
  return { sentences: [sentence], tone: "good" };
}

/**
 * How a game that was played out has ended for the solver.
 * @param {Puzzle} puzzle
 * @param {Position} position
 */
export function endingSentences({ turn }, { result }) {
  if (!result) return [];
  if (!result.winner) return [t("puzzles.end.drawn")];
  return [result.winner === turn ? t("puzzles.end.won") : t("puzzles.end.lost")];
}

/**
 * A result that names no move.
 * @param {Puzzle} puzzle
 * @param {Sign[]} signs
 * @param {PuzzleProgress | null} progress it knows of tries on earlier visits
 */
export function resultToShare(puzzle, signs, progress) {
  const outcome = progress?.first_try?.outcome ?? "solved";
  const isClean = outcome === "solved" && !signs.includes("wrong") && !signs.includes("help");
  const facts = {
    puzzle: kindOf(puzzle),
    squares: signs.map((sign) => SQUARES[sign]).join(""),
    url: puzzle.url,
  };
  return isClean ? t("puzzles.share.first_try", facts) : t("puzzles.share.later", facts);
}
