/** The start page's lists from the inbox: challenges, games to move in, and the player's others. */

import { find, html, reconcile } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { isOver, seatOf } from "../../model/game.js";
import { rivalIn } from "../../model/meeting.js";
import { inbox } from "../../net/inbox.js";
import { getOwnGames } from "../../net/players.js";
import { gameRow } from "../game-list.js";
import { toastError } from "../messages.js";
import { actionButton, answerButtons, block } from "./answers.js";

/**
 * Fills a section's list, and hides the section if that is empty.
 * @param {string} section
 * @param {Game[]} games
 * @param {(game: Game) => HTMLElement} row
 */
function listGames(section, games, row) {
  find(document, section).hidden = games.length === 0;
  reconcile(
    find(document, `${section} ul`),
    games.map((game) => [`${game.id} ${game.version}`, () => row(game)]),
  );
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function challengeRow(game, player) {
  const row = gameRow(game, player, true);
  const host = rivalIn(game, player);
  const blockHost = async () => host && block(player, host).catch(toastError);
  const buttons = [...answerButtons(game), actionButton(t("meeting.block.verb"), blockHost)];
  find(row, ".badge").remove();
  row.classList.add("challenge");
  row.append(html("div", { class: "row even wrap" }, ...buttons));
  return row;
}

/**
 * Every open game of the player. Those come first in their history.
 * @param {Player} player
 */
async function readOpenGames(player) {
  /** @type {Game[]} */
  const games = [];
  for (let cursor = null; ; ) {
    const page = await getOwnGames(player, cursor);
    games.push(...page.games.filter((game) => !isOver(game)));
    if (!page.next || page.games.some(isOver)) return games;
    cursor = page.next;
  }
}

/** An inbox holds only so many games. Once the rest have been asked for, they are kept up to date. */
let wantsAll = false;

/**
 * @param {Inbox} state
 * @param {Game[]} all every open game, or none if they have not been read
 */
function show({ player, open, challenges, your_turn, others }, all) {
  const listed = new Set([...your_turn, ...others].map(({ id }) => id));
  const rest = all.filter(({ id }) => !listed.has(id));
  /** @param {Game} game */
  const isToMove = (game) => game.turn !== null && game.turn === seatOf(game, player);
  /** @param {Game} game */
  const row = (game) => gameRow(game, player, true);

  listGames("#challenges", challenges, (game) => challengeRow(game, player));
  listGames("#your-turn", [...your_turn, ...rest.filter(isToMove)], row);
  listGames("#your-games", [...others, ...rest.filter((game) => !isToMove(game))], row);
  find(document, "#all-games").hidden = all.length > 0 || listed.size >= open;
}

function clear() {
  wantsAll = false;
  for (const section of ["#challenges", "#your-turn", "#your-games"])
    listGames(section, [], () => html("li"));
  find(document, "#all-games").hidden = true;
}

/** @param {Inbox | null} state */
async function update(state) {
  if (!state) return clear();
  const isCut = state.open > state.your_turn.length + state.others.length;
  const all = wantsAll && isCut ? await readOpenGames(state.player).catch(toastError) : [];
  if (state === inbox.value) show(state, all ?? []);
}

export function startOwnGames() {
  inbox.watch(update);
  onPress(find(document, "#all-games"), () => {
    wantsAll = true;
    return update(inbox.value);
  });
}
