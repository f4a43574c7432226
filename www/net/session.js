/** Who this browser is. The token stays in an HttpOnly cookie, where no script can read it. */

import { Store } from "../lib/store.js";
import { request } from "./http.js";

/** Null until the server has answered. */
export const session = new Store(/** @type {Session | null} */ (null));

/** @type {Promise<Session> | null} */
let asking = null;

export const currentPlayer = () => session.value?.player ?? null;

/**
 * Asks the server again, after anything that may have changed the cookie or the player.
 * @returns {Promise<Session>}
 */
export async function refreshSession() {
  const answer = await request("GET", "/session");
  session.set(answer);
  return answer;
}

/** The session, from one request however many parts of the page want it. */
export async function loadSession() {
  if (session.value) return session.value;
  asking ??= refreshSession().finally(() => {
    asking = null;
  });
  return asking;
}
