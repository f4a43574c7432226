/** Takes an entrant to each of their games, from whichever page they are on, and back afterwards. */

import { readStored, writeStored } from "../../lib/storage.js";
import { gameLink, projectorLink, tournamentLink } from "../../model/links.js";

const VISITED_KEY = "noughts.tournament-game";
/** Long enough to see how the game ended. */
const RESULT_SHOWN_MS = 2500;
/** With more time than this on the clock, a game can wait until its player comes to it. */
const HURRIED_CLOCK_S = 3600;

/** @type {Game | undefined} the open tournament game that this page shows */
let current;

/** @param {Game} game */
function callsAway({ id, tournament, first_move_ms, clock }) {
  // Once is enough, so that Back and the link to the standings still work.
  if (!tournament || readStored(VISITED_KEY, "sessionStorage") === id) return false;
  if (location.pathname === tournamentLink(tournament)) return true;
  const isHurried = (clock?.per_move ?? clock?.initial ?? 0) <= HURRIED_CLOCK_S;
  return isHurried && first_move_ms !== null && location.pathname !== projectorLink(tournament);
}

/** @param {Game[]} games the player's open games in tournaments */
export function escort(games) {
  const before = current;
  current = games.find(({ id }) => location.pathname === gameLink(id));
  if (current) return writeStored(VISITED_KEY, current.id, "sessionStorage");
  if (before) {
    const standings = tournamentLink(before.tournament ?? "");
    setTimeout(() => location.replace(standings), RESULT_SHOWN_MS);
    return;
  }

  const next = games.find(callsAway);
  if (!next || document.hidden) return;
  writeStored(VISITED_KEY, next.id, "sessionStorage");
  location.assign(gameLink(next.id));
}
