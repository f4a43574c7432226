/** The words beside a game's board, the tab's title, and the links under the move list. */

import { fill, find, findAs } from "../lib/dom.js";
import { notesOn, statusOf } from "../model/commentary.js";
import { isOver, nameOf, terms } from "../model/game.js";
import { analysisLink } from "../model/links.js";
import { recordUrl } from "../net/games.js";
import { setTitle } from "./shell.js";

/**
 * @param {Game} game
 * @param {import("../model/game.js").Seat} seat
 * @param {string} aside takes the place of the usual second line, unless empty
 */
export function showStatus(game, seat, aside) {
  const { headline, detail } = statusOf(game, seat);
  const status = find(document, ".status");
  fill(status, { ".headline": headline, ".detail": aside || detail });
  status.dataset.mark = game.turn ?? game.result?.winner ?? "";
  find(document, ".play").dataset.status = game.status;
  fill(document, { ".notes": notesOn(game, seat), ".series": seriesScore(game) });
  setTitle(`${seat && game.turn === seat ? "● " : ""}${headline} · ${game.title}`);
}

/** @param {Game} game */
function seriesScore(game) {
  if (!game.previous) return "";
  const { x, o, draws } = game.series;
  const drawn = draws ? ` · ${draws} drawn` : "";
  return `${nameOf(game, "x")} ${x} – ${o} ${nameOf(game, "o")}${drawn}`;
}

/**
 * @param {Game} game
 * @param {number} ply how many of its moves the board shows
 */
export function showAbout(game, ply) {
  const about = find(document, ".about");
  fill(about, { h1: game.title, ".terms": terms(game) });
  /** @param {string} selector */
  const link = (selector) => findAs(about, selector, HTMLAnchorElement);
  link(".rules").href = `/help#${game.family}`;
  link(".record").href = recordUrl(game.id);
  link(".record").download = `noughts-${game.id}.txt`;
  link(".analyse").href = analysisLink({ ...game, moves: game.moves.slice(0, ply) });
  link(".analyse").hidden = game.rated && !isOver(game);
}
