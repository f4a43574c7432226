/** /player/{name}: a player's record, rating over time, and games. */

import { fill, find, findAs } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { playerLink } from "../model/links.js";
import { modeTitle } from "../model/modes.js";
import { codeOf } from "../net/http.js";
import { getGamesOf, getProfile, getRatings } from "../net/players.js";
import { loadSession, session, watchPlayer } from "../net/session.js";
import { openAccount } from "../views/account.js";
import { gameRow } from "../views/game-list.js";
import { loadInto, toastOnNextPage } from "../views/messages.js";
import { Pager } from "../views/pager.js";
import { ratingChart } from "../views/rating-chart.js";
import { setTitle, startShell } from "../views/shell.js";
import { kindOf, standingRow } from "../views/standings.js";

const GAMES_A_PAGE = 20;

const page = find(document, "#profile");
const pager = new Pager(find(page, "#history"), find(page, ".game-list"));

/** @param {Profile} profile */
function showRecord({ stats }) {
  const rows = stats.map((standing) => {
    const { mode } = standing;
    return standingRow(standing, { text: modeTitle(mode), href: `/leaderboard?mode=${mode}` });
  });
  find(page, "tbody").replaceChildren(...rows);
  find(page, "#record .empty").hidden = rows.length > 0;
}

/** @param {Profile} profile */
function showRatings({ name, stats }) {
  const rated = stats.filter(({ rating }) => rating !== null).sort((a, b) => b.games - a.games);
  if (rated.length === 0) return;
  find(page, "#ratings").hidden = false;
  const menu = findAs(page, "#ratings select", HTMLSelectElement);
  const chart = find(page, ".chart");
  const draw = () =>
    loadInto(chart, async () => {
      const mode = menu.value;
      const points = await getRatings(name, mode);
      if (mode === menu.value) chart.replaceChildren(...(points.length ? ratingChart(points) : []));
    });
  menu.replaceChildren(...rated.map(({ mode }) => new Option(modeTitle(mode), mode)));
  menu.addEventListener("change", draw);
  draw();
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function showGames(profile, own) {
  pager.open(async (cursor) => {
    const { games, next } = await getGamesOf(profile.name, { cursor, limit: GAMES_A_PAGE });
    return { items: games.map((game) => gameRow(game, profile, own)), next };
  });
}

/** @param {Profile} profile */
function offerAccount(profile) {
  const button = find(page, ".open-account");
  button.addEventListener("click", () => openAccount(profile));
  session.watch((known) => {
    const own = known?.player?.id === profile.id ? known.player : null;
    button.hidden = !own;
    if (!own || own.name === profile.name) return;
    // A new name is a new address.
    toastOnNextPage(t("shell.renamed", own));
    location.replace(playerLink(own.name));
  });
}

async function showProfile() {
  const name = decodeURIComponent(location.pathname.split("/")[2]);
  const [profile] = await Promise.all([getProfile(name), loadSession()]);
  setTitle(profile.name);
  fill(page, { h1: profile.name, ".identity .badge": kindOf(profile) });
  showRecord(profile);
  showRatings(profile);
  watchPlayer((player) => showGames(profile, player?.id === profile.id));
  offerAccount(profile);
}

startShell();
loadInto(page, () =>
  showProfile().catch((error) => {
    if (!(error instanceof URIError || ["not_found", "bad_name"].includes(codeOf(error))))
      throw error;
    page.remove();
    find(document, "#missing").hidden = false;
    setTitle(t("profile.missing"));
  }),
);
