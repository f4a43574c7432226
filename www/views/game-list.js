/** Games as rows of a list, each with a picture of its board. Markup: parts/game-row.html. */

import { fill, find, findAs, fromTemplate, html } from "../lib/dom.js";
import { language, rich, t } from "../lib/words.js";
import { seatOf, terms } from "../model/game.js";
import { gameLink } from "../model/links.js";
import { offerOf, rivalIn } from "../model/meeting.js";
import { modeTitle } from "../model/modes.js";
import { shownName } from "../model/names.js";
import { picture } from "./drawing.js";

/** @import { Seat } from "../model/game.js" */

/**
 * @param {Game} game
 * @param {Player | null} player
 */
function headingOf(game, player) {
  const mode = modeTitle(game.mode);
  const seat = seatOf(game, player);
  if (seat === "both") return [t("lists.local", { mode })];
  const rival = rivalIn(game, player) ?? game.invitee;
  if (!rival) return [mode];
  return rich(seat ? "lists.against" : "lists.with", {
    mode,
    name: html("bdi", {}, shownName(rival.name)),
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {boolean} own whether the seat is the reader's
 * @returns {[text: string, tone: string]}
 */
function badgeOf({ status, result, turn }, seat, own) {
  if (status === "waiting")
    return seat ? [t("lists.badge.waiting"), ""] : [t("lists.badge.play"), "urgent"];
  if (status === "aborted") return [t("lists.badge.aborted"), ""];
  if (!result)
    return own && turn === seat
      ? [t("lists.badge.your_turn"), "urgent"]
      : [t("lists.badge.playing"), ""];
  if (!result.winner) return [t("lists.badge.drawn"), ""];
  if (seat === "both")
    return [t("lists.badge.side_won", { mark: result.winner.toUpperCase() }), ""];
  return result.winner === seat ? [t("lists.badge.won"), "good"] : [t("lists.badge.lost"), "bad"];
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
  const day = new Date(game.created_at).toLocaleDateString(language, { dateStyle: "medium" });
  findAs(row, "a", HTMLAnchorElement).href = gameLink(game.id);
  find(row, ".picture").append(picture(game));
  find(row, ".badge").dataset.tone = tone;
  find(row, "strong").append(...headingOf(game, player));
  const about = game.status === "waiting" && !seat ? offerOf(game) : terms(game);
  fill(row, { ".hint": game.result ? `${about} · ${day}` : about, ".badge": badge });
  return row;
}
