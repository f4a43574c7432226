/**
 * The API's routes for one's own account. Each sets the session from its own reply, so a change
 * that was stored cannot be reported as failed.
 */

import { codeOf, request } from "./http.js";
import { currentPlayer, forgetPlayer, loadSession, session, setSession } from "./session.js";

/** @param {Partial<Session>} changes */
const update = (changes) => session.value && setSession({ ...session.value, ...changes });

/** @param {string} name */
async function rename(name) {
  update({ player: await request("PATCH", "/me", { body: { name } }) });
}

/**
 * Renames the player, or makes one if this browser has none yet.
 * @param {string} name
 */
export async function setName(name) {
  if ((await loadSession()).player) return rename(name);
  try {
    const { player } = await request("POST", "/players", { body: { name } });
    update({ player });
  } catch (error) {
    // A game in another tab has just made this visitor a guest, and the name is meant for them.
    if (codeOf(error) !== "wrong_player" || !currentPlayer()?.guest) throw error;
    await rename(name);
  }
}

/**
 * @param {Player} player
 * @param {{password: string, current?: string}} passwords
 */
export async function setPassword(player, passwords) {
  await request("PUT", "/me/password", { body: passwords, player });
  if (currentPlayer()?.id === player.id) update({ has_password: true });
}

/**
 * @param {{name: string, password: string} | {code: string}} proof
 * @returns {Promise<Player>}
 */
export async function signIn(proof) {
  const { player } = await request("POST", "/sessions", { body: proof });
  update({ player, has_password: "password" in proof });
  return player;
}

/**
 * @param {Player} player
 * @param {string} path
 */
async function leave(player, path) {
  await request("DELETE", path, { player });
  update({ player: null, has_password: false, moderator: false });
  forgetPlayer();
}

/** @param {Player} player */
export const signOut = (player) => leave(player, "/sessions/current");

/** @param {Player} player */
export const deleteAccount = (player) => leave(player, "/me");

/**
 * @param {Player} player
 * @returns {Promise<{code: string, url: string}>}
 */
export const createTransfer = (player) => request("POST", "/me/transfers", { player });
