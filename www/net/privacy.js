/** The API's routes for blocking players and turning challenges off. */

import { request } from "./http.js";

/**
 * @param {Player} player
 * @returns {Promise<Privacy>}
 */
export const getPrivacy = (player) => request("GET", "/me/privacy", { player });

/**
 * @param {Player} player
 * @param {boolean} challenges
 */
export const allowChallenges = (player, challenges) =>
  request("PATCH", "/me/privacy", { body: { challenges }, player });

/**
 * @param {Player} player
 * @param {Player} other
 * @param {boolean} blocked
 */
export const setBlocked = (player, other, blocked) =>
  request(blocked ? "PUT" : "DELETE", `/me/blocks/${encodeURIComponent(other.name)}`, { player });
