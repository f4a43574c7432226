/** The API's routes for one's own account. Each leaves the session store up to date. */

import { request } from "./http.js";
import { loadSession, refreshSession } from "./session.js";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function change(method, path, body) {
  await request(method, path, { body });
  await refreshSession();
}

/**
 * Renames the player, or makes one if this browser has none yet.
 * @param {string} name
 */
export async function setName(name) {
  const { player } = await loadSession();
  await (player ? change("PATCH", "/me", { name }) : change("POST", "/players", { name }));
}

/** @param {{password: string, current?: string}} passwords */
export const setPassword = (passwords) => change("PUT", "/me/password", passwords);

/** @param {{name: string, password: string} | {code: string}} proof */
export const signIn = (proof) => change("POST", "/sessions", proof);

export const signOut = () => change("DELETE", "/sessions/current");

export const deleteAccount = () => change("DELETE", "/me");

/** @returns {Promise<{code: string, url: string}>} */
export const createTransfer = () => request("POST", "/me/transfers");
