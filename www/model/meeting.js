/** Seeks, challenges and other games that wait: which of them concern a player, and in what order. */

import { t } from "../lib/words.js";
import { pliesPlayed, seatOf, terms } from "./game.js";

/** @typedef {{kind: "begun" | "running" | "challenge" | "rematch", game: Game}} Alert */

const NEAR_MATCHES = 4;

/**
 * The other player of a game, or the host of one that waits.
 * @param {Game} game
 * @param {Player | null} player
 */
export const rivalIn = ({ players: { x, o } }, player) =>
  [x, o].find((seated) => seated && seated.id !== player?.id) ?? null;

/**
 * The terms of somebody else's seek or challenge, and their rating.
 * @param {Game} game
 */
export function offerOf(game) {
  const { rating, provisional } = game.seats.x ?? game.seats.o ?? {};
  if (!rating) return terms(game);
  const key = provisional ? "meeting.rating_provisional" : "meeting.rating";
  return `${terms(game)} · ${t(key, { rating })}`;
}

/** @param {Game} game */
export const isSeek = ({ status, opponent }) => status === "waiting" && opponent === "anyone";

/** @param {Game} game */
export const isFastSeek = (game) => isSeek(game) && !game.clock?.slow;

/**
 * A fast game in play between two players. Whoever leaves its page can soon lose it.
 * @param {Game} game
 */
export const isLive = ({ status, opponent, clock }) =>
  status === "playing" && clock?.slow === false && opponent !== "bot" && opponent !== "local";

/**
 * Other people's seeks. Bots that seek are waiting for other bots.
 * @param {Lobby} lobby
 * @param {Player | null} player
 */
export const seeksFor = ({ games }, player) =>
  games.filter((game) => !seatOf(game, player) && !rivalIn(game, player)?.bot);

/**
 * Roughly how long one side has for a whole game, in seconds.
 * @param {Game} game
 */
const lengthOf = ({ clock }) =>
  clock ? (clock.initial ?? 0) + 40 * (clock.per_move ?? clock.increment ?? 0) : 3600;

/**
 * The seeks most like one's own: the same game first, and then the closest clock.
 * @param {Game} own
 * @param {Game[]} seeks
 */
export function nearMatches(own, seeks) {
  /** @param {Game} seek */
  const distance = (seek) =>
    (seek.mode === own.mode ? 0 : 3) +
    (seek.opening === own.opening ? 0 : 1) +
    (seek.rated === own.rated ? 0 : 0.5) +
    Math.abs(Math.log(lengthOf(seek) / lengthOf(own)));
  return [...seeks].sort((a, b) => distance(a) - distance(b)).slice(0, NEAR_MATCHES);
}

/**
 * What calls for an answer, wherever the player is, with the most urgent first.
 * @param {Inbox} inbox
 * @param {string[]} awaited the ids of the player's games that this tab has seen waiting
 * @returns {Alert[]}
 */
export function alertsOf({ your_turn, others, challenges, rematch_offers }, awaited) {
  // A tournament takes its entrants to their games by itself.
  const games = [...your_turn, ...others].filter((game) => game.turn && !game.tournament);
  const running = games.filter((game) => pliesPlayed(game) >= 2 && isLive(game));
  const begun = games.filter(
    (game) =>
      pliesPlayed(game) < 2 && (awaited.includes(game.id) || (isLive(game) && game.first_move_ms)),
  );
  /** @type {(kind: Alert["kind"], games: Game[]) => Alert[]} */
  const alerts = (kind, games) => games.map((game) => ({ kind, game }));
  return [
    ...alerts("running", running),
    ...alerts("begun", begun),
    ...alerts("challenge", challenges),
    ...alerts("rematch", rematch_offers),
  ];
}
