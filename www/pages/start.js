/** /: what is going on for this visitor and on the site, and the ways to start a game. */

import { find, findAll, html, reconcile } from "../lib/dom.js";
import { onPress } from "../lib/guard.js";
import { seeksFor } from "../model/meeting.js";
import { getLobby, getModes } from "../net/games.js";
import { currentPlayer, loadSession, watchPlayer } from "../net/session.js";
import { follow } from "../net/topics.js";
import { getOwnTournaments, getTournaments } from "../net/tournaments.js";
import { gameRow } from "../views/game-list.js";
import { takeSeat } from "../views/meeting/answers.js";
import { showBots } from "../views/meeting/bots.js";
import { LiveBoards } from "../views/meeting/live-boards.js";
import { illustrate, modeCards } from "../views/meeting/mode-cards.js";
import { startOwnGames } from "../views/meeting/own-games.js";
import { loadInto } from "../views/messages.js";
import { setUpGame } from "../views/new-game.js";
import { showDailyPuzzle } from "../views/puzzles/daily-card.js";
import { startShell } from "../views/shell.js";
import { showTournaments } from "../views/tournament/list.js";

const BOARDS_SHOWN = 4;
const TOURNAMENTS_SHOWN = 4;

const main = find(document, "main");
const boards = new LiveBoards(find(document, "#in-play ul"), BOARDS_SHOWN, (count) => {
  find(document, "#in-play").hidden = count === 0;
});

/** @type {Lobby | null} */
let lobby = null;

async function showModes() {
  const cards = modeCards(await getModes(), (game) => setUpGame({ game }));
  find(document, "#modes").replaceChildren(...cards);
}

/**
 * A player takes a seek with one tap. A newcomer goes to its page, where they can give a name.
 * @param {Game} seek
 */
function seekRow(seek) {
  const row = gameRow(seek, currentPlayer(), true);
  if (!currentPlayer()) return row;
  const button = html("button", { type: "button", class: "game-row" }, ...find(row, "a").children);
  onPress(button, () => takeSeat(seek));
  row.replaceChildren(button);
  return row;
}

/** @param {Lobby} state */
function showLobby(state) {
  lobby = state;
  const seeks = seeksFor(state, currentPlayer());
  reconcile(
    find(document, "#lobby ul"),
    seeks.map((seek) => [`${seek.id} ${seek.version} ${currentPlayer()?.id}`, () => seekRow(seek)]),
  );
  find(document, "#lobby .nobody").hidden = seeks.length > 0;
  boards.show(state.playing);
  showBots(state.bots);
}

/**
 * The large welcome is for a first visit to an empty site. This is decided once, so that the page
 * does not jump later.
 * @param {boolean} alive
 */
function setMood(alive) {
  if (main.dataset.mood) return;
  main.dataset.mood = alive ? "alive" : "welcome";
  if (!alive) illustrate(find(document, ".showpiece"), "ultimate");
}

/** The visitor's own come first. The page does without any that cannot be fetched. */
async function getOpenTournaments() {
  const own = loadSession().then(({ player }) => (player ? getOwnTournaments() : []));
  const lists = await Promise.all([own, getTournaments()].map((list) => list.catch(() => [])));
  const byId = new Map(lists.flat().map((tournament) => [tournament.id, tournament]));
  return [...byId.values()]
    .filter(({ status }) => status !== "finished")
    .slice(0, TOURNAMENTS_SHOWN);
}

async function startLobby() {
  try {
    const [state, { player }, tournaments] = await Promise.all([
      getLobby(),
      loadSession(),
      getOpenTournaments(),
    ]);
    setMood(
      Boolean(player) ||
        state.playing.length + tournaments.length + seeksFor(state, null).length > 0,
    );
    showLobby(state);
    showTournaments(find(document, "#tournaments"), tournaments);
  } finally {
    setMood(false);
  }
  follow("lobby", { onState: showLobby });
}

startShell();
startOwnGames();
loadInto(find(document, "#modes"), showModes);
loadInto(find(document, "#lobby"), startLobby);
showDailyPuzzle(find(document, ".daily-card"));
watchPlayer(() => lobby && showLobby(lobby));
for (const button of findAll(document, "[data-opponent]")) {
  button.addEventListener("click", () => setUpGame({ opponent: button.dataset.opponent }));
}
