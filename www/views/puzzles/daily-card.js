/** The start page's picture of the daily puzzle. Markup: index.html. */

import { fill, find } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { kindOf, taskOf } from "../../model/puzzles/wording.js";
import { getDailyPuzzle } from "../../net/puzzles.js";
import { picture } from "../drawing.js";

/**
 * The card leads to the puzzle without its picture too, so a failure is not worth a message.
 * @param {HTMLElement} card
 */
export async function showDailyPuzzle(card) {
  const puzzle = await getDailyPuzzle(null).catch(() => null);
  if (!puzzle) return;
  find(card, ".picture").replaceChildren(picture(puzzle));
  fill(card, { strong: taskOf(puzzle, settings.value.pieces), ".hint": kindOf(puzzle) });
}
