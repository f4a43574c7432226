/** What has changed between two versions of a game, in sentences. */

import { joinSentences, t } from "../lib/words.js";
import { answerToOffer, sideName, statusOf, who } from "./commentary.js";
import { isInOpening, nameOf } from "./game.js";
import { layOut } from "./layout.js";
import { MARKS, moverAt, panelName, panelOutcome } from "./position.js";

/** @import { Seat } from "./game.js" */

/**
 * @param {Game} before
 * @param {Game} game
 * @param {Seat} seat
 */
function movesSince(before, game, seat) {
  if (game.ply < before.ply) return [t("game.news.taken_back")];
  return game.moves.slice(before.ply).map((cell, index) => {
    const opener = index < before.placing ? before.turn : null;
    const mover = opener ?? moverAt(game, before.ply + index);
    return t(`game.news.played.${who(seat, mover)}`, { name: nameOf(game, mover), cell });
  });
}

/**
 * @param {Game} before
 * @param {Game} game
 */
const boardsClosedSince = (before, game) =>
  layOut(game).panels.flatMap((panel) => {
    const outcome = panelOutcome(game, panel);
    if (!outcome || panelOutcome(before, panel)) return [];
    const board = panelName(panel);
    return outcome === "drawn"
      ? t("game.news.board_drawn", { board })
      : t("game.news.board_won", { board, mark: outcome.toUpperCase() });
  });

/**
 * What the page shows anyway, so that only a screen reader needs to be told.
 * @param {Game} before
 * @param {Game} game
 * @param {Seat} seat
 */
export function spokenNews(before, game, seat) {
  const isAnswerNew = JSON.stringify(game.last_offer) !== JSON.stringify(before.last_offer);
  const news = isAnswerNew ? [answerToOffer(game, seat)] : [];
  const step = (/** @type {Game} */ { ply, status, choices }) => `${ply} ${status} ${choices}`;
  if (step(before) !== step(game)) {
    const { headline, name, detail } = statusOf(game, seat);
    const isRoutine = game.turn && !game.boards && game.ply > 0 && !isInOpening(game);
    const joined = MARKS.filter((mark) => game.players[mark] && !before.players[mark]);
    news.push(
      ...joined.map((mark) =>
        seat && mark !== seat ? t("game.news.joined", { name: nameOf(game, mark) }) : "",
      ),
      ...movesSince(before, game, seat),
      ...boardsClosedSince(before, game),
      t(`game.spoken.${headline}`, { name }),
      isRoutine ? "" : detail,
    );
  }
  return joinSentences(news);
}

/**
 * What would pass unnoticed, so that everybody is told.
 * @param {Game} before
 * @param {Game} game
 * @param {Seat} seat
 */
export function shownNews(before, game, seat) {
  const news = MARKS.flatMap((mark) => {
    const now = game.players[mark];
    if (!now || now.deleted || mark === seat || seat === "both") return [];
    const was = Object.values(before.players).find((player) => player?.id === now.id);
    if (!was) return seat ? [] : t("game.news.seat_taken", { name: now.name });
    return was.name === now.name
      ? []
      : t("game.news.renamed", { before: was.name, name: now.name });
  });
  if (game.turn && isInOpening(before) && !isInOpening(game) && seat !== "both") {
    const mark = seat ?? game.first;
    const args = { name: nameOf(game, mark), side: sideName(game, mark) };
    news.push(t(`game.swap2.chosen.${who(seat, mark)}`, args));
  }
  return joinSentences(news);
}
