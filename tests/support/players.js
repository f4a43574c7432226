// Players' pages and results.
import { startGame } from "./games.js";

/** The path of the profile of a client from `newPlayer`. */
export const profilePath = ({ player }) => `/api/players/${encodeURIComponent(player.name)}`;

/** Starts a game as `startGame` does, plays `moves`, and returns the game. */
export async function playGame(server, moves, seats = {}, fields = {}) {
  const table = await startGame(server, fields, seats);
  return table.play(moves);
}

/** Follows `next` from `path`, which has a query, and returns every page's `field` as one list. */
export async function everyPage(client, path, field) {
  let page = await client.get(path);
  const all = [...page[field]];
  while (page.next) {
    page = await client.get(`${path}&cursor=${page.next}`);
    all.push(...page[field]);
  }
  return all;
}
