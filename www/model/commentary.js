/** What the page says about a game as it stands. */

import { joinSentences, t } from "../lib/words.js";
import { isInOpening, isTurnOf, nameOf } from "./game.js";
import { layOut } from "./layout.js";
import { modeTitle } from "./modes.js";
import { goal, moverAt, other, panelName, panelsInPlay, whereToPlay } from "./position.js";

/**
 * @import { Seat } from "./game.js"
 * @typedef {object} Status
 * @property {string} headline its key under game.headline
 * @property {string} [name] of the player in the headline
 * @property {string} detail
 */

/** The reasons for calling a game off whose sentences name a player. */
const BY_A_PLAYER = ["cancelled", "declined", "no_move"];

/**
 * Ends the key of a sentence about one side: "You resigned" to its player, "Ada resigned" to others.
 * @param {Seat} seat
 * @param {Mark} mark
 */
export const who = (seat, mark) => (mark === seat ? "you" : "they");

/**
 * A side as the players of five in a row know it. Black moves first.
 * @param {Game} game
 * @param {Mark} mark
 */
export const sideName = ({ first }, mark) =>
  t(mark === first ? "game.swap2.black" : "game.swap2.white", { mark: mark.toUpperCase() });

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Result} result
 * @returns {Status}
 */
function ending(game, seat, { winner, reason }) {
  if (!winner) return { headline: "draw", detail: t(`game.drawn.${reason}`) };
  const loser = other(winner);
  const isLosersDoing = reason === "resign" || reason === "timeout" || game.family === "misere";
  // A claim, or a missed first move, is a loss on time with time still on the clock.
  const hasTime = game.clock?.[`${loser}_ms`] !== 0;
  const fault = reason === "timeout" && hasTime ? "away" : reason;
  const how = reason === "line" && game.boards ? "boards" : reason;
  return {
    headline: winner === seat ? "own_win" : "wins",
    name: nameOf(game, winner),
    detail: isLosersDoing
      ? t(`game.lost.${fault}.${who(seat, loser)}`, { name: nameOf(game, loser) })
      : t(`game.won.${how}`, { connect: game.connect }),
  };
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function whyAborted(game, seat) {
  const { reason = "unknown", by = null } = game.aborted ?? {};
  if (!by || !BY_A_PLAYER.includes(reason)) return t(`game.aborted.${reason}`);
  const whose = seat === "both" && reason === "cancelled" ? by : seat;
  return t(`game.aborted_by.${reason}.${who(whose, by)}`, { name: nameOf(game, by) });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function waitingFor({ opponent, invitee, clock }, seat) {
  if (invitee) return seat ? "challenging" : "challenged";
  if (!seat) return "invited";
  if (opponent !== "anyone") return "invite";
  return clock?.slow ? "seeking_slowly" : "seeking";
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Status}
 */
function waiting(game, seat) {
  const headline = waitingFor(game, seat);
  return {
    headline,
    name: seat && game.invitee ? game.invitee.name : nameOf(game, game.players.x ? "x" : "o"),
    detail: t(`game.waiting.${headline}`, { mode: modeTitle(game.mode), goal: goal(game) }),
  };
}

/**
 * What the side to move has to do.
 * @param {Game} game
 * @param {Seat} seat
 */
function task(game, seat) {
  const actor = isTurnOf(game, seat) ? "you" : "they";
  if (isInOpening(game)) {
    const step = game.placing ? (game.ply < 3 ? "open" : "more") : "choose";
    const side = sideName(game, moverAt(game, game.ply));
    return t(`game.swap2_step.${step}.${actor}`, { side, count: game.placing });
  }
  const layout = layOut(game);
  const [panel, another] = panelsInPlay(game, layout);
  if (!panel) return goal(game);
  if (actor === "you") return whereToPlay(game, layout);
  return another
    ? t("game.they_play_anywhere")
    : t("game.they_play_in", { board: panelName(panel) });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Status}
 */
export function statusOf(game, seat) {
  if (game.result) return ending(game, seat, game.result);
  if (game.status === "waiting") return waiting(game, seat);
  if (!game.turn) return { headline: "aborted", detail: whyAborted(game, seat) };
  const theirs = game.choices.length > 0 ? "to_choose" : "to_move";
  return {
    headline: game.turn === seat ? "own_turn" : theirs,
    name: nameOf(game, game.turn),
    detail: task(game, seat),
  };
}

/**
 * What became of the latest offer, or nothing.
 * @param {Game} game
 * @param {Seat} seat
 */
export function answerToOffer(game, seat) {
  if (!game.last_offer) return "";
  const { offer, from, outcome } = game.last_offer;
  const by = outcome === "withdrawn" ? from : other(from);
  return t(`game.offer.${offer}.${outcome}.${who(seat, by)}`, { name: nameOf(game, by) });
}

/**
 * Things worth knowing that the board does not show.
 * @param {Game} game
 * @param {Seat} seat
 */
export function notesOn(game, seat) {
  const seconds = Math.round((game.clock?.credited_ms ?? 0) / 1000);
  const playing = game.status === "playing";
  return joinSentences([
    playing && !seat && t("game.note.watching"),
    playing && game.clock && !game.clock.running && t("game.note.clocks_wait"),
    game.forbidden?.length && t("game.note.forbidden", { side: sideName(game, game.first) }),
    seconds > 0 && t("game.note.credited", { seconds }),
    game.unrated_reason && t(`game.unrated.${game.unrated_reason}`),
  ]);
}
