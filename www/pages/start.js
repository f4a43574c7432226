/** /: the games on offer, one's own unfinished games, and the lobby. */

import { fill, find, findAll, fromTemplate, reconcile } from "../lib/dom.js";
import { isOver, seatOf } from "../model/game.js";
import { goal } from "../model/position.js";
import { exampleOf, pitchOf } from "../model/showcase.js";
import { getLobby, getModes } from "../net/games.js";
import { getOwnGames } from "../net/players.js";
import { PositionCache } from "../net/positions.js";
import { currentPlayer, loadSession } from "../net/session.js";
import { picture } from "../views/drawing.js";
import { gameRow } from "../views/game-list.js";
import { loadInto, toastError } from "../views/messages.js";
import { openNewGame } from "../views/new-game.js";
import { startShell } from "../views/shell.js";

const REFRESH_MS = 4000;

const examples = new PositionCache();

/** @type {Promise<Mode[]>} */
let modes;

/** @param {{game?: string, opponent?: string}} preset */
const setUp = (preset) => modes.then((known) => openNewGame(known, preset), toastError);

/**
 * @param {HTMLElement} frame
 * @param {string} mode
 */
async function illustrate(frame, mode) {
  // A card works without its picture, so a failure here is not worth a message.
  const position = await examples.at(exampleOf(mode)).catch(() => null);
  if (position) frame.replaceChildren(picture(position));
}

/**
 * @param {string} game
 * @param {string} title
 * @param {string} pitch
 */
function card(game, title, pitch = "") {
  const item = fromTemplate("mode-card");
  fill(item, { strong: title, ".hint": pitch });
  find(item, "button").addEventListener("click", () => setUp({ game }));
  illustrate(find(item, ".picture"), game);
  return item;
}

async function showModes() {
  modes = getModes();
  illustrate(find(document, ".showpiece"), "ultimate");
  find(document, "#modes").replaceChildren(
    ...(await modes)
      .filter((mode) => !mode.variant_of)
      .map((mode) => card(mode.mode, mode.title, pitchOf(mode.mode) ?? goal(mode))),
    card("custom", "Custom board", pitchOf("custom")),
  );
}

/**
 * @param {string} section
 * @param {Game[]} games
 */
function listGames(section, games) {
  reconcile(
    find(document, `${section} ul`),
    games.map((game) => [`${game.id} ${game.version}`, () => gameRow(game, currentPlayer(), true)]),
  );
}

async function showGames() {
  const { player } = await loadSession();
  const [lobby, own] = await Promise.all([getLobby(), player && getOwnGames()]);
  const unfinished = own?.games.filter((game) => !isOver(game)) ?? [];
  listGames("#own", unfinished);
  find(document, "#own").hidden = unfinished.length === 0;

  // Bots pair only with bots, and one's own games are listed above.
  const open = lobby.filter(
    (game) => !seatOf(game, player) && !(game.players.x ?? game.players.o)?.bot,
  );
  listGames("#lobby", open);
  find(document, "#lobby .empty").hidden = open.length > 0;
}

/** The lists stay as they were if a refresh fails: the next one is moments away. */
function refresh() {
  if (!document.hidden) showGames().catch(() => {});
}

startShell();
loadInto(find(document, "#modes"), showModes);
loadInto(find(document, "#lobby"), showGames);
setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
for (const button of findAll(document, "[data-opponent]")) {
  button.addEventListener("click", () => setUp({ opponent: button.dataset.opponent }));
}
