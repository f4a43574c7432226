/** The signed-in player's inbox, which every page follows. That also keeps their seeks alive. */

import { Store } from "../lib/store.js";
import { checkSession, currentPlayer, watchPlayer } from "./session.js";
import { follow } from "./topics.js";

/** Null while nobody is signed in, and until it has come. */
export const inbox = new Store(/** @type {Inbox | null} */ (null));

/** @param {Inbox} state */
function receive(state) {
  const player = currentPlayer();
  if (state.player.id === player?.id) inbox.set(state);
  // This is how a page hears of a rename on another device.
  if (state.player.id !== player?.id || state.player.name !== player.name) checkSession();
}

export function followInbox() {
  let stop = () => {};
  watchPlayer((player) => {
    stop();
    inbox.set(null);
    stop = player ? follow("inbox", { onState: receive }) : () => {};
  });
}
