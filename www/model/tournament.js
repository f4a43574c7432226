/** A tournament as one visitor sees it. */

import { language, t } from "../lib/words.js";
import { clockFace } from "./clock.js";
import { shownName } from "./names.js";

/**
 * @typedef {"outside" | "late" | "waiting" | "playing" | "pairing" | "next_round" | "bye"
 *   | "last_games" | "paused" | "away" | "left" | "finished" | "none"} Situation
 */

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString(language);

/**
 * How long it will be, or how far it has come.
 * @param {Tournament} tournament
 * @param {number} elapsedMs since the server sent it
 */
export function progressText({ status, system, round, rounds, minutes, left_ms }, elapsedMs) {
  if (status === "finished") return t("tournaments.status.finished");
  if (status === "paused") return t("tournament.progress.paused");
  if (status === "waiting")
    return system === "arena"
      ? t("tournament.length.minutes", { count: minutes })
      : t("tournament.length.rounds", { count: rounds });
  if (system !== "arena")
    return t("tournament.progress.round", { round: Math.max(1, round), rounds });

  const leftMs = (left_ms ?? 0) - elapsedMs;
  if (leftMs <= 0) return t("tournament.progress.last_games");
  // A clock's face shows tenths near the end, which would only flicker here.
  const time = clockFace(Math.ceil(leftMs / 1000) * 1000).replace(/[.,]0$/, "");
  return t("tournament.progress.time_left", { time });
}

/**
 * @param {Tournament} tournament
 * @param {string | undefined} playerId
 */
export const entrantOf = ({ standings }, playerId) =>
  standings.find((entrant) => entrant.player_id === playerId);

/**
 * @param {Tournament} tournament
 * @param {string | undefined} playerId
 */
export const openGameOf = ({ games }, playerId) =>
  games.find(({ status, x, o }) => status === "playing" && (x === playerId || o === playerId));

/**
 * Once it is over, it no longer matters who is there.
 * @param {Entrant} entrant
 * @param {Tournament["status"]} status
 * @returns {Entrant}
 */
export const asShown = (entrant, status) =>
  status === "finished" ? { ...entrant, presence: "present" } : entrant;

/**
 * Returns a function that gives each player's name.
 * @param {Tournament} tournament
 * @returns {(playerId: string) => string}
 */
export function namesIn({ standings }) {
  const names = new Map(standings.map(({ player_id, name }) => [player_id, shownName(name)]));
  return (playerId) => names.get(playerId) ?? t("tournament.removed_player");
}

/**
 * The open games, with the leaders' first.
 * @param {Tournament} tournament
 */
export function gamesInPlay({ games, standings }) {
  const places = new Map(standings.map(({ player_id }, place) => [player_id, place]));
  /** @param {Pairing} game */
  const placeOf = ({ x, o }) =>
    Math.min(places.get(x) ?? places.size, places.get(o) ?? places.size);
  return games.filter(({ status }) => status === "playing").sort((a, b) => placeOf(a) - placeOf(b));
}

/**
 * What a player is waiting for, or can do.
 * @param {Tournament} tournament
 * @param {string | undefined} playerId
 * @returns {Situation}
 */
export function situationOf(tournament, playerId) {
  const { status, system, round, rounds, left_ms, byes, both_sides } = tournament;
  const entrant = entrantOf(tournament, playerId);
  if (status === "finished") return entrant ? "finished" : "none";
  if (!entrant) return system === "round_robin" && status !== "waiting" ? "late" : "outside";
  if (openGameOf(tournament, playerId)) return "playing";
  if (entrant.presence !== "present") return entrant.presence;
  if (status !== "running") return status;
  if (system === "arena") return left_ms === 0 ? "last_games" : "pairing";
  if (byes.includes(entrant.player_id)) return "bye";
  return round === rounds && !both_sides ? "last_games" : "next_round";
}

/** @param {Pairing} game */
export function resultText({ status, winner, corrected }) {
  const outcome = { playing: "playing", aborted: "void", finished: winner ?? "draw" }[status];
  const result = t(`tournament.result.${outcome}`);
  return corrected ? t("tournament.corrected", { result }) : result;
}
