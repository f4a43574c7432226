/** The API's routes for moderators. */

import { request } from "./http.js";

/**
 * @param {string} name the start of a name, or "" for the newest names
 * @returns {Promise<PlayerFile[]>}
 */
export const findPlayers = async (name) =>
  (await request("GET", "/moderation/players", { query: { name } })).players;

/** @returns {Promise<ModerationEntry[]>} */
export const getModerationLog = async () => (await request("GET", "/moderation/log")).entries;

/**
 * @param {string} id
 * @param {{action: string, name?: string}} body
 * @returns {Promise<PlayerFile>}
 */
export const moderate = (id, body) => request("POST", `/moderation/players/${id}`, { body });
