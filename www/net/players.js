/** The API's routes for the leaderboard, profiles and lists of games. */

import { apiUrl, request } from "./http.js";

/** @import { Query } from "./http.js" */

/** @param {string} name */
const pathOf = (name) => `/players/${encodeURIComponent(name)}`;

/**
 * @param {Query} query
 * @returns {Promise<Leaderboard>}
 */
export const getLeaderboard = (query) => request("GET", "/leaderboard", { query });

/** @param {Query} query */
export const leaderboardCsvUrl = (query) =>
  apiUrl("/leaderboard", { ...query, format: "csv", all: true });

/** @returns {Promise<string[]>} the modes that have results */
export const getRankedModes = async () => (await request("GET", "/leaderboard/modes")).modes;

/**
 * @param {string} name
 * @returns {Promise<Profile>}
 */
export const getProfile = (name) => request("GET", pathOf(name));

/**
 * @param {string} name
 * @param {string} mode
 * @returns {Promise<RatingPoint[]>}
 */
export const getRatings = async (name, mode) =>
  (await request("GET", `${pathOf(name)}/ratings`, { query: { mode } })).points;

/**
 * @param {string} name
 * @param {Query} query
 * @returns {Promise<GamePage>}
 */
export const getGamesOf = (name, query) => request("GET", `${pathOf(name)}/games`, { query });

/**
 * @param {Player} player
 * @param {string | null} cursor
 * @returns {Promise<GamePage>} unfinished games first
 */
export const getOwnGames = (player, cursor) =>
  request("GET", "/me/games", { query: { cursor, limit: 200 }, player });
