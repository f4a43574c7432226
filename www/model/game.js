/** A game as one visitor sees it: their seat, the names and the terms. */

import { t } from "../lib/words.js";
import { clockName } from "./clock.js";
import { shownName } from "./names.js";
import { MARKS } from "./position.js";

/** @typedef {Mark | "both" | null} Seat null for a spectator */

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
 * How many moves the players have made themselves.
 * @param {Game} game
 */
export const pliesPlayed = ({ ply, start_ply = 0 }) => ply - start_ply;

/** @param {Game} game */
export const isInOpening = ({ placing, choices }) => placing > 0 || choices.length > 0;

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
  const label = game.labels[mark];
  if (game.opponent === "local")
    return label ?? t("terms.local_side", { mark: mark.toUpperCase() });
  return shownName(label ?? game.players[mark]?.name ?? t("terms.open_seat"));
}

/**
 * A list of what was agreed: "Rated · 3 min + 2 s".
 * @param {Game} game
 */
export const terms = ({ rated, clock, level, opening, start_ply }) =>
  [
    rated ? t("terms.rated") : t("terms.casual"),
    clockName(clock),
    level && t("terms.level", { level }),
    opening === "swap2" && t("terms.swap2"),
    start_ply && t("terms.from_position"),
  ]
    .filter(Boolean)
    .join(" · ");
