/** The words beside a game's board, the tab's title, and the links under the move list. */

import { fill, find, findAs, html } from "../../lib/dom.js";
import { rich, t } from "../../lib/words.js";
import { notesOn, statusOf } from "../../model/commentary.js";
import { isOver, nameOf, terms } from "../../model/game.js";
import { analysisLink, challengeLink } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";
import { goal, other } from "../../model/position.js";
import { recordUrl } from "../../net/games.js";
import { announce } from "../messages.js";
import { setTitle } from "../shell.js";

/**
 * @param {Game} game
 * @param {import("../../model/game.js").Seat} seat
 * @param {string} aside takes the place of the usual second line, unless empty
 */
export function showStatus(game, seat, aside) {
  const { headline, name = "", detail } = statusOf(game, seat);
  const key = `game.headline.${headline}`;
  const status = find(document, ".status");
  // The name has an element of its own, so that a long one is cut short and the rest is not.
  const [line, holder] = [find(status, ".headline"), html("bdi", {}, name)];
  line.replaceChildren(...rich(key, { name: holder }));
  line.classList.toggle("named", holder.isConnected);
  fill(status, { ".detail": aside || detail });
  status.dataset.mark = game.turn ?? game.result?.winner ?? "";
  find(document, ".play").dataset.status = game.status;
  fill(document, { ".notes": notesOn(game, seat), ".series": seriesScore(game) });
  offerChallenge(game, seat);

  const args = { headline: t(key, { name }), mode: modeTitle(game.mode) };
  setTitle(headline === "own_turn" ? t("game.title_own_turn", args) : t("game.title", args));
}

/**
 * A rematch repeats the terms, and a challenge chooses new ones.
 * @param {Game} game
 * @param {import("../../model/game.js").Seat} seat
 */
function offerChallenge(game, seat) {
  const rival = seat && seat !== "both" && game.opponent !== "bot" && game.players[other(seat)];
  const link = findAs(document, ".about .challenge", HTMLAnchorElement);
  link.hidden = !rival || Boolean(rival.deleted) || !isOver(game);
  if (!rival) return;
  link.href = challengeLink(rival.name, game.mode);
  link.textContent = t("meeting.challenge_name", rival);
}

/** @param {Game} game */
function seriesScore(game) {
  if (!game.previous) return "";
  const { x, o, draws } = game.series;
  const args = { x: nameOf(game, "x"), o: nameOf(game, "o"), x_wins: x, o_wins: o, count: draws };
  return draws ? t("game.series_with_draws", args) : t("game.series", args);
}

/**
 * @param {Game} game
 * @param {number} ply how many of its moves the board shows
 */
export function showAbout(game, ply) {
  const about = find(document, ".about");
  fill(about, { h1: modeTitle(game.mode), ".terms": terms(game), ".goal": goal(game) });
  find(about, ".layers").hidden = game.layers === 1;
  find(about, ".keys").hidden = !game.boards;
  /** @param {string} selector */
  const link = (selector) => findAs(about, selector, HTMLAnchorElement);
  const isGomokuRule = game.family === "grid" && (game.rule || game.opening);
  link(".rules").href = `/help#${isGomokuRule ? "gomoku" : game.family}`;
  link(".record").href = recordUrl(game.id);
  link(".record").download = `noughts-${game.id}.txt`;
  link(".analyse").href = analysisLink({ ...game, moves: game.moves.slice(0, ply) });
  link(".analyse").hidden = Boolean(game.rated || game.tournament) && !isOver(game);
}

/** @param {boolean} online */
export function showConnection(online) {
  find(document, ".offline").hidden = online;
  announce(online ? t("game.news.online") : t("game.news.offline"));
}
