/** One row of a table of results. Markup: parts/standing.html. */

import { fill, findAs, fromTemplate } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {Pick<Player, "bot" | "guest">} player */
export const kindOf = ({ bot, guest }) =>
  (bot && t("standings.bot")) || (guest && t("standings.guest")) || "";

/**
 * @param {Standing} standing
 * @param {{text: string, href: string, badge?: string}} subject the player or game that it is of
 */
export function standingRow({ rank, rating, provisional, wins, draws, losses }, subject) {
  const row = fromTemplate("standing");
  row.dataset.rank = `${rank}`;
  findAs(row, "a", HTMLAnchorElement).href = subject.href;
  fill(row, {
    ".rank": rank ?? "",
    a: subject.text,
    ".badge": subject.badge ?? "",
    ".rating": rating === null ? "" : provisional ? t("standings.provisional", { rating }) : rating,
    ".wins": wins,
    ".draws": draws,
    ".losses": losses,
  });
  return row;
}
