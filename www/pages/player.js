/** /player/{name}: a player's record, rating over time, and games. */

import { fill, find, findAs } from "../lib/dom.js";
import { playerLink } from "../model/links.js";
import { titleOf } from "../model/titles.js";
import { getModes } from "../net/games.js";
import { codeOf } from "../net/http.js";
import { getGamesOf, getProfile, getRatings } from "../net/players.js";
import { loadSession, session } from "../net/session.js";
import { openAccount } from "../views/account.js";
import { gameRow } from "../views/game-list.js";
import { loadInto } from "../views/messages.js";
import { Pager } from "../views/pager.js";
import { ratingChart } from "../views/rating-chart.js";
import { setTitle, startShell } from "../views/shell.js";
import { kindOf, standingRow } from "../views/standings.js";

const GAMES_A_PAGE = 20;

const page = find(document, "#profile");

/**
 * @param {Profile} profile
 * @param {Mode[]} modes
 */
function showRecord({ stats }, modes) {
  const rows = stats.map((standing) => {
    const { mode } = standing;
    return standingRow(standing, { text: titleOf(mode, modes), href: `/leaderboard?mode=${mode}` });
  });
  find(page, "tbody").replaceChildren(...rows);
  find(page, "#record .empty").hidden = rows.length > 0;
}

/**
 * @param {Profile} profile
 * @param {Mode[]} modes
 */
function showRatings({ name, stats }, modes) {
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
  menu.replaceChildren(...rated.map(({ mode }) => new Option(titleOf(mode, modes), mode)));
  menu.addEventListener("change", draw);
  draw();
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function showGames(profile, own) {
  new Pager(find(page, "#history"), find(page, ".game-list")).open(async (cursor) => {
    const { games, next } = await getGamesOf(profile.name, { cursor, limit: GAMES_A_PAGE });
    return { items: games.map((game) => gameRow(game, profile, own)), next };
  });
}

/** @param {Profile} profile one's own */
function offerAccount(profile) {
  const button = find(page, ".open-account");
  button.hidden = false;
  button.addEventListener("click", openAccount);
  // A new name is a new address.
  session.watch((known) => {
    const name = known?.player?.name;
    if (name && name !== profile.name) location.replace(playerLink(name));
  });
}

async function showProfile() {
  const name = decodeURIComponent(location.pathname.split("/")[2]);
  const [profile, modes, { player }] = await Promise.all([
    getProfile(name),
    getModes(),
    loadSession(),
  ]);
  const own = player?.id === profile.id;
  setTitle(profile.name);
  fill(page, { h1: profile.name, ".identity .badge": kindOf(profile) });
  showRecord(profile, modes);
  showRatings(profile, modes);
  showGames(profile, own);
  if (own) offerAccount(profile);
}

startShell();
loadInto(page, () =>
  showProfile().catch((error) => {
    if (!(error instanceof URIError || ["not_found", "bad_name"].includes(codeOf(error))))
      throw error;
    page.remove();
    find(document, "#missing").hidden = false;
    setTitle("No such player");
  }),
);
