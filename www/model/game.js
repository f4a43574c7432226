/** A game as one visitor sees it: their seat, and what they may do from it. */

import { t } from "../lib/words.js";
import { clockName } from "./clock.js";
import { MARKS, moverAt, other } from "./position.js";

/**
 * @typedef {Mark | "both" | null} Seat null for a spectator
 * @typedef {"abort" | "resign" | "undo" | "restart" | "hint" | "rematch" | "again" | "review"
 *   | "follow" | "new" | "draw" | "takeback"} Action
 */

/**
 * Replies and pushed updates can arrive in either order.
 * @param {Game} shown
 * @param {Game} received
 */
export const newest = (shown, received) => (received.version >= shown.version ? received : shown);

/**
 * @param {Game} game
 * @param {Player | null} player
 * @returns {Seat}
 */
export function seatOf(game, player) {
  const seats = MARKS.filter((mark) => player && game.players[mark]?.id === player.id);
  return seats.length === 2 ? "both" : (seats[0] ?? null);
}

/** @param {Game} game */
export const isOver = ({ status }) => status === "finished" || status === "aborted";

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export const isTurnOf = ({ turn }, seat) => turn !== null && (seat === turn || seat === "both");

/**
 * @param {Game} game
 * @param {Mark} mark
 */
export function nameOf(game, mark) {
  if (game.opponent !== "local") return game.players[mark]?.name ?? t("terms.open_seat");
  return game.labels[mark] ?? t("terms.local_side", { mark: mark.toUpperCase() });
}

/**
 * A list of what was agreed: "Rated · 3 min + 2 s".
 * @param {Game} game
 */
export const terms = ({ rated, clock, level }) =>
  [
    rated ? t("terms.rated") : t("terms.casual"),
    clockName(clock),
    level && t("terms.level", { level }),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * The offers that wait for an answer and concern this seat.
 * @param {Game} game
 * @param {Seat} seat
 * @returns {{kind: Offer, from: Mark, mine: boolean}[]}
 */
export function openOffers(game, seat) {
  if (seat === null || seat === "both" || game.rematch) return [];
  /** @type {Offer[]} */
  const kinds = isOver(game) ? ["rematch"] : ["draw", "takeback"];
  return kinds
    .filter((kind) => game.offers[kind])
    .map((kind) => ({ kind, from: other(seat), mine: game.offers[kind] === seat }));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Action[]}
 */
function actionsAfterwards(game, seat) {
  /** @type {Action[]} */
  const rest = game.status === "finished" && game.ply > 0 ? ["review", "new"] : ["new"];
  if (game.rematch) return ["follow", ...rest];
  if (!seat || game.status === "aborted" || game.offers.rematch === seat) return rest;
  return [seat === "both" || game.opponent === "bot" ? "again" : "rematch", ...rest];
}

/**
 * The buttons to show. They stay the same from move to move, so that nothing jumps.
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Action[]}
 */
export function actionsFor(game, seat) {
  if (isOver(game)) return actionsAfterwards(game, seat);
  if (!seat) return [];
  if (game.status === "waiting") return ["abort"];
  if (seat === "both") return ["undo", "hint", "restart"];
  const leave = game.ply < 2 ? "abort" : "resign";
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
  const hasMoved = game.ply > (seat === "both" || seat === moverAt(game, 0) ? 0 : 1);
  if (action === "undo") return hasMoved;
  if (action === "takeback") return hasMoved && !game.offers.takeback;
  if (action === "draw") return game.ply >= 2 && !game.offers.draw;
  return action !== "hint" || isTurnOf(game, seat);
}
