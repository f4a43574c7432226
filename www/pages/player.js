/** /player/{name}: a player's record, rating over time, and games. */

import { fill, find, findAs, setText } from "../lib/dom.js";
import { onPress } from "../lib/guard.js";
import { t } from "../lib/words.js";
import { playerLink } from "../model/links.js";
import { modeTitle } from "../model/modes.js";
import { shownName } from "../model/names.js";
import { codeOf } from "../net/http.js";
import { getGamesOf, getProfile, getRatings } from "../net/players.js";
import { getPrivacy, setBlocked } from "../net/privacy.js";
import { currentPlayer, loadSession, session, watchPlayer } from "../net/session.js";
import { openAccount } from "../views/account.js";
import { gameRow } from "../views/game-list.js";
import { block } from "../views/meeting/answers.js";
import { loadInto, toast, toastError, toastOnNextPage } from "../views/messages.js";
import { setUpGame } from "../views/new-game.js";
import { Pager } from "../views/pager.js";
import { showSolver } from "../views/puzzles/record.js";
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

/** @param {Profile} profile */
function offerChallenge({ id, name }) {
  const button = find(page, ".identity .invite");
  button.addEventListener("click", () => setUpGame({ invitee: name }));
  watchPlayer((player) => {
    button.hidden = player?.id === id;
  });

  // A finished game links here. Back must not open the dialog again.
  const game = new URLSearchParams(location.search).get("challenge");
  if (game === null || button.hidden) return;
  history.replaceState(null, "", location.pathname);
  setUpGame({ invitee: name, game });
}

/** @param {Profile} profile */
function offerBlock(profile) {
  const button = find(page, ".block");
  let blocked = false;
  /** @param {boolean} now */
  const show = (now) => {
    blocked = now;
    button.hidden = false;
    setText(button, blocked ? t("account.unblock") : t("meeting.block.verb"));
  };
  /** @param {Player} player */
  const toggle = async (player) => {
    if (!blocked) return show(await block(player, profile));
    await setBlocked(player, profile, false);
    toast(t("account.unblocked", profile));
    show(false);
  };
  onPress(button, async () => {
    const player = currentPlayer();
    if (player) await toggle(player).catch(toastError);
  });
  watchPlayer(async (player) => {
    button.hidden = true;
    if (!player || player.id === profile.id) return;
    const privacy = await getPrivacy(player).catch(() => null);
    if (player.id === currentPlayer()?.id)
      show(privacy?.blocked.some(({ id }) => id === profile.id) ?? false);
  });
}

async function showProfile() {
  const name = decodeURIComponent(location.pathname.split("/")[2]);
  const [profile] = await Promise.all([getProfile(name), loadSession()]);
  setTitle(shownName(profile.name));
  fill(page, { h1: shownName(profile.name), ".identity .badge": kindOf(profile) });
  showRecord(profile);
  showRatings(profile);
  showSolver(page, profile.puzzles);
  find(page, "#puzzles").hidden = !profile.puzzles;
  watchPlayer((player) => showGames(profile, player?.id === profile.id));
  offerAccount(profile);
  offerChallenge(profile);
  offerBlock(profile);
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
