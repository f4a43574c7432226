/** Requests about tournaments. To follow one, see topics.js. */

import { apiUrl, request } from "./http.js";

/** @param {string} id */
const pathOf = (id) => `/tournaments/${encodeURIComponent(id)}`;

/**
 * @param {object} settings
 * @returns {Promise<EnteredTournament>}
 */
export const createTournament = (settings) => request("POST", "/tournaments", { body: settings });

/**
 * The listed tournaments, or the one with a code.
 * @param {string} [code]
 * @returns {Promise<TournamentSummary[]>}
 */
export const getTournaments = async (code) =>
  (await request("GET", "/tournaments", { query: { code } })).tournaments;

/** @returns {Promise<TournamentSummary[]>} */
export const getOwnTournaments = async () => (await request("GET", "/me/tournaments")).tournaments;

/**
 * @param {string} id
 * @returns {Promise<TournamentInvitation>}
 */
export const getInvitation = (id) => request("GET", `${pathOf(id)}/invitation`);

/**
 * @param {string} id
 * @param {"join" | "leave" | "start" | "pause" | "finish"} verb
 * @param {{name?: string}} body
 * @returns {Promise<Tournament>}
 */
export const actOnTournament = (id, verb, body = {}) =>
  request("POST", `${pathOf(id)}/${verb}`, { body });

/**
 * @param {string} id
 * @param {string} playerId
 * @param {string} name
 * @returns {Promise<Tournament>}
 */
export const renameEntrant = (id, playerId, name) =>
  request("PATCH", `${pathOf(id)}/players/${playerId}`, { body: { name } });

/**
 * @param {string} id
 * @param {string} playerId
 * @returns {Promise<Tournament>}
 */
export const removeEntrant = (id, playerId) =>
  request("DELETE", `${pathOf(id)}/players/${playerId}`);

/**
 * @param {string} id
 * @param {string} gameId
 * @param {string} result "x", "o", "draw", "void" or "played"
 * @returns {Promise<Tournament>}
 */
export const correctResult = (id, gameId, result) =>
  request("PATCH", `${pathOf(id)}/games/${gameId}`, { body: { result } });

/** @param {string} id */
export const tournamentFiles = (id) => ({
  qrCode: apiUrl(`${pathOf(id)}/qr.svg`),
  standings: apiUrl(pathOf(id), { format: "csv" }),
  games: apiUrl(`${pathOf(id)}/games`),
});
