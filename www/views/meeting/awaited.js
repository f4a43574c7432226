/**
 * The player's games that this tab has seen waiting for an opponent. It remembers them from page to
 * page, so that it can say what became of each.
 */

import { readStored, writeStored } from "../../lib/storage.js";
import { gameLink } from "../../model/links.js";

const KEY = "noughts.awaited";

const read = () => readStored(KEY, "sessionStorage")?.split(" ").filter(Boolean) ?? [];

/** @param {string[]} ids */
const write = (ids) => writeStored(KEY, [...new Set(ids)].join(" "), "sessionStorage");

/** @param {string} id */
export const awaitGame = (id) => write([...read(), id]);

/** @param {string} id */
export const forgetGame = (id) => write(read().filter((other) => other !== id));

/**
 * Notes the games that wait now, and returns the awaited ones that no longer do. A game's own page
 * tells its story, so that one is forgotten.
 * @param {Inbox | null} inbox
 */
export function awaitedGames(inbox) {
  if (!inbox) return [];
  const waiting = inbox.others.filter(({ status }) => status === "waiting").map(({ id }) => id);
  const settled = read().filter(
    (id) => !waiting.includes(id) && gameLink(id) !== location.pathname,
  );
  write([...waiting, ...settled]);
  return settled;
}
