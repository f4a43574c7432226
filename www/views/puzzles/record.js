/** A solver's rating and streaks. Markup: parts/puzzle-record.html. */

import { fill, find } from "../../lib/dom.js";
import { language, t } from "../../lib/words.js";

const signed = new Intl.NumberFormat(language, { signDisplay: "always" });

/**
 * @param {HTMLElement} root
 * @param {Solver | null} solver
 * @param {number} change in the rating, by the puzzle on show
 */
export function showSolver(root, solver, change = 0) {
  const { rating = 0, provisional, tried = 0, solved = 0, streak = 0, days = 0 } = solver ?? {};
  const known = provisional ? t("puzzles.provisional", { rating }) : rating;
  fill(find(root, ".puzzle-record"), {
    ".rating": tried > 0 ? known : "–",
    ".change": change ? signed.format(change) : "",
    ".solved": solved,
    ".streak": streak,
    ".days": days,
  });
}
