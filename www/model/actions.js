/** What a visitor may do in a game from their seat. */

import { isInOpening, isOver, isTurnOf, pliesPlayed } from "./game.js";
import { moverAt, other } from "./position.js";

/**
 * @import { Seat } from "./game.js"
 * @typedef {"abort" | "drop" | "resign" | "undo" | "restart" | "hint" | "rematch" | "again"
 *   | "review" | "follow" | "new" | "draw" | "takeback" | "standings" | "tournament"} Action
 */

/**
 * The offers that wait for an answer and concern this seat.
 * @param {Game} game
 * @param {Seat} seat
 * @returns {{kind: Offer, from: Mark}[]}
 */
export function openOffers(game, seat) {
  if (seat === null || seat === "both" || game.rematch) return [];
  if (game.players[other(seat)]?.deleted) return [];
  /** @type {Offer[]} */
  const kinds = isOver(game) ? ["rematch"] : ["draw", "takeback"];
  return kinds.flatMap((kind) => {
    const from = game.offers[kind];
    return from ? { kind, from } : [];
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Action[]}
 */
function actionsAfterwards(game, seat) {
  /** @type {Action[]} */
  const review = game.status === "finished" && game.ply > 0 ? ["review"] : [];
  if (game.tournament) return ["tournament", ...review];
  /** @type {Action[]} */
  const rest = [...review, "new"];
  if (game.rematch) return ["follow", ...rest];
  if (!seat || game.status === "aborted") return rest;
  if (seat === "both" || game.opponent === "bot") return ["again", ...rest];
  return game.players[other(seat)]?.deleted ? rest : ["rematch", ...rest];
}

/**
 * The buttons to show. They stay the same from move to move, so that nothing jumps.
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Action[]}
 */
export function actionsFor(game, seat) {
  if (isOver(game)) return actionsAfterwards(game, seat);
  if (game.tournament) return seat ? ["standings", "draw", "resign"] : ["tournament"];
  if (!seat) return [];
  if (game.status === "waiting") return ["abort"];
  if (seat === "both") return ["undo", "hint", "restart", "drop"];
  const leave = game.can_abort ? "abort" : "resign";
  if (game.opponent !== "bot") return ["takeback", "draw", leave];
  return game.rated ? [leave] : ["undo", "hint", "restart", leave];
}

/**
 * Whether a button that is shown has anything to do just now.
 * @param {Game} game
 * @param {Seat} seat
 * @param {Action} action
 */
export function isAvailable(game, seat, action) {
  const sinceOwnMove = seat === "both" || seat === moverAt(game, game.ply - 1) ? 1 : 2;
  const fixed = game.opening_length ?? game.start_ply ?? 0;
  const hasMoved = game.ply - sinceOwnMove >= fixed && !isInOpening(game);
  if (action === "undo") return hasMoved;
  if (action === "takeback") return hasMoved && !game.offers.takeback;
  if (action === "draw") return !game.can_abort && !game.offers.draw;
  if (action === "rematch") return game.offers.rematch !== seat;
  return action !== "hint" || (isTurnOf(game, seat) && !isInOpening(game));
}

/**
 * Whether an action would lose something, so that the player is asked first.
 * @param {Game} game
 * @param {Action} action
 */
export const needsQuestion = (game, action) =>
  action === "resign" || (pliesPlayed(game) > 0 && (action === "restart" || action === "drop"));
