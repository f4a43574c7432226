/** Games as rows of a list, each with a picture of its board. Markup: parts/game-row.html. */

import { fill, find, findAs, fromTemplate } from "../lib/dom.js";
import { isTurnOf, nameOf, seatOf, terms } from "../model/game.js";
import { gameLink } from "../model/links.js";
import { other } from "../model/position.js";
import { picture } from "./drawing.js";

/** @import { Seat } from "../model/game.js" */

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function opponentOf(game, seat) {
  if (seat === "both") return "on one device";
  if (!seat) return `with ${nameOf(game, game.players.x ? "x" : "o")}`;
  return game.status === "waiting" || !game.players[other(seat)]
    ? ""
    : `against ${nameOf(game, other(seat))}`;
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {boolean} own whether the seat is the reader's
 * @returns {[text: string, tone: string]}
 */
function badgeOf(game, seat, own) {
  const { status, result } = game;
  if (status === "waiting") return seat ? ["Waiting", ""] : ["Play", "urgent"];
  if (status === "aborted") return ["Called off", ""];
  if (!result) return own && isTurnOf(game, seat) ? ["Your turn", "urgent"] : ["Playing", ""];
  if (!result.winner) return ["Drawn", ""];
  if (seat === "both") return [`${result.winner.toUpperCase()} won`, ""];
  return result.winner === seat ? ["Won", "good"] : ["Lost", "bad"];
}

/**
 * @param {Game} game
 * @param {Player | null} player from whose side the game is described
 * @param {boolean} own whether that player is the reader
 */
export function gameRow(game, player, own) {
  const row = fromTemplate("game-row");
  const seat = seatOf(game, player);
  const [badge, tone] = badgeOf(game, seat, own);
  const day = new Date(game.created_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  findAs(row, "a", HTMLAnchorElement).href = gameLink(game.id);
  find(row, ".picture").append(picture(game));
  find(row, ".badge").dataset.tone = tone;
  fill(row, {
    strong: `${game.title} ${opponentOf(game, seat)}`,
    ".hint": game.result ? `${terms(game)} · ${day}` : terms(game),
    ".badge": badge,
  });
  return row;
}
