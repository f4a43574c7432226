/** What every page shows of the inbox: how many games wait for a move, and the way to the next. */

import { fill, findAs } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { gameLink } from "../../model/links.js";
import { followInbox, inbox } from "../../net/inbox.js";
import { awaitedGames } from "./awaited.js";

let pageTitle = document.title;

function showTitle() {
  const count = inbox.value?.your_turn.length;
  document.title = count ? t("shell.title_with_turns", { count, title: pageTitle }) : pageTitle;
}

/** @param {string} title */
export function setWholeTitle(title) {
  pageTitle = title;
  showTitle();
}

/** @param {Game[]} games the most urgent first */
function showNextGame(games) {
  const elsewhere = games.filter(({ id }) => gameLink(id) !== location.pathname);
  const link = findAs(document, "#next-game", HTMLAnchorElement);
  link.hidden = elsewhere.length === 0;
  if (link.hidden) return;
  link.href = gameLink(elsewhere[0].id);
  link.title = t("shell.next_game", { count: elsewhere.length });
  link.setAttribute("aria-label", link.title);
  fill(link, { b: elsewhere.length });
}

/** @param {number} count */
function showAppBadge(count) {
  // A browser refuses this unless the site is installed.
  if ("setAppBadge" in navigator) navigator.setAppBadge(count).catch(() => {});
}

/** The code that takes an entrant to their games is fetched only once they have one. */
function watchForTournaments() {
  let needed = false;
  inbox.watch((state) => {
    const games = state && [...state.your_turn, ...state.others].filter((game) => game.tournament);
    needed ||= Boolean(games?.length);
    if (!games || !needed) return;
    import("../tournament/escort.js").then(
      ({ escort }) => escort(games),
      () => {}, // the header's link to the next game still works
    );
  });
}

/** @param {Inbox} state */
const mayNeedAlerts = (state) =>
  awaitedGames(state).length + state.challenges.length + state.rematch_offers.length > 0 ||
  [...state.your_turn, ...state.others].some(
    ({ id, clock }) => clock?.slow === false && gameLink(id) !== location.pathname,
  );

export function startTurns() {
  let alerting = false;
  followInbox();
  watchForTournaments();
  inbox.watch((state) => {
    showTitle();
    showNextGame(state?.your_turn ?? []);
    showAppBadge(state?.your_turn.length ?? 0);

    // The alerts' code is fetched on first use, which keeps every page light.
    if (alerting || !state || !mayNeedAlerts(state)) return;
    alerting = true;
    import("./alerts.js").then(
      ({ startAlerts }) => startAlerts(),
      () => {
        alerting = false;
      },
    );
  });
}
