/**
 * Who this browser is. The token stays in an HttpOnly cookie, where no script can read it. Tabs
 * share that cookie, so the page asks again whenever it may have changed.
 */

import { readStored, writeStored } from "../lib/storage.js";
import { Store } from "../lib/store.js";
import { identifyBy, request } from "./http.js";

/** What any tab last heard of the player, or LOST. Writing it wakes the other tabs. */
const KEY = "noughts.player";
const LOST = "lost";

/** Null until the server has answered. */
export const session = new Store(/** @type {Session | null} */ (null));

/** True from when this browser loses its player until it has one again, or the visitor moves on. */
export const signedOut = new Store(false);

/** @type {Promise<Session> | null} */
let asking = null;
/** Answers can arrive out of order, so each has a number, and a late one is dropped. */
let [lastAsked, lastHeard] = [0, 0];

export const currentPlayer = () => session.value?.player ?? null;

/**
 * Takes what a reply has shown of the session.
 * @param {Session} known
 */
export function setSession(known, number = ++lastAsked) {
  if (number < lastHeard) return;
  lastHeard = number;
  const { player, has_password } = known;
  const stored = readStored(KEY);
  if (player) writeStored(KEY, `${player.id} ${has_password} ${player.name}`);
  else if (stored) writeStored(KEY, LOST);

  const lost = !player && Boolean(stored || currentPlayer() || signedOut.value);
  if (lost !== signedOut.value) signedOut.set(lost);
  if (JSON.stringify(known) !== JSON.stringify(session.value)) session.set(known);
}

/** For a visitor who has left on purpose, or has read that they were signed out. */
export function forgetPlayer() {
  writeStored(KEY, null);
  signedOut.set(false);
}

/**
 * Asks the server again, after anything that may have changed the cookie or the player.
 * @returns {Promise<Session>}
 */
export async function refreshSession() {
  const number = ++lastAsked;
  const answer = await request("GET", "/session");
  setSession(answer, number);
  return session.value ?? answer;
}

/** If this fails the page stays as it is, and the server refuses a change for the wrong player. */
export const checkSession = () => refreshSession().catch(() => {});

/** The session, from one request however many parts of the page want it. */
export async function loadSession() {
  if (session.value) return session.value;
  asking ??= refreshSession().finally(() => {
    asking = null;
  });
  return asking;
}

/**
 * Calls `watcher` once the session is known, and again when it is another player's or nobody's.
 * @param {(player: Player | null) => void} watcher
 */
export function watchPlayer(watcher) {
  /** @type {string | null | undefined} */
  let shownId;
  return session.watch((known) => {
    if (!known || (known.player?.id ?? null) === shownId) return;
    shownId = known.player?.id ?? null;
    watcher(known.player);
  });
}

/** Back shows a page as it was left, so one whose player has gone since must not be seen. */
function returnByBack() {
  const player = currentPlayer();
  if (!player || readStored(KEY)?.startsWith(`${player.id} `)) return checkSession();
  document.body.hidden = true;
  location.reload();
}

identifyBy({
  playerId: async () => (await loadSession()).player?.id ?? null,
  onMismatch: checkSession,
});
addEventListener("storage", ({ key }) => (key === KEY || key === null) && checkSession());
addEventListener("pageshow", ({ persisted }) => persisted && returnByBack());
document.addEventListener("visibilitychange", () => document.hidden || checkSession());
