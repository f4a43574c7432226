/** Tournaments as rows of a list. */

import { find, html, icon } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { clockName } from "../../model/clock.js";
import { tournamentLink } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";

/**
 * A list of its settings: "Ultimate · Arena · 3 min + 2 s".
 * @param {TournamentSummary} tournament
 */
export const tournamentTerms = ({ mode, opening, system, clock, rated }) =>
  [
    modeTitle(mode),
    opening && t("terms.swap2"),
    t(`tournaments.system.${system}`),
    clockName(clock),
    rated && t("terms.rated"),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {TournamentSummary} tournament */
function row(tournament) {
  const { id, name, status, entrants } = tournament;
  const about = `${tournamentTerms(tournament)} · ${t("tournaments.players", { count: entrants })}`;
  const tone = status === "running" ? "good" : "";
  return html(
    "li",
    {},
    html(
      "a",
      { class: "game-row", href: tournamentLink(id) },
      icon("cup"),
      html(
        "span",
        { class: "summary" },
        html("strong", { dir: "auto" }, name),
        html("span", { class: "hint" }, about),
      ),
      html("span", { class: "badge", "data-tone": tone }, t(`tournaments.status.${status}`)),
    ),
  );
}

/**
 * Fills a section's list, and hides the section if there is nothing for it.
 * @param {HTMLElement} section
 * @param {TournamentSummary[]} tournaments
 */
export function showTournaments(section, tournaments) {
  find(section, "ul").replaceChildren(...tournaments.map(row));
  section.hidden = tournaments.length === 0;
}
