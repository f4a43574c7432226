/** A waiting game's panel: the link for its host, or the free seat for a visitor. */

import { find, findAs, fromTemplate, reconcile } from "../lib/dom.js";
import { isLoopback } from "../model/links.js";
import { qrCodeUrl } from "../net/games.js";
import { currentPlayer } from "../net/session.js";
import { offerLink, onSubmit } from "./forms.js";

/** @param {Game} game */
function invitation(game) {
  const panel = fromTemplate("invitation");
  offerLink(find(panel, ".copy"), game.url);
  findAs(panel, "img", HTMLImageElement).src = qrCodeUrl(game.id);
  find(panel, ".loopback").hidden = !isLoopback(game.url);

  const share = find(panel, ".share");
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    // Closing the sheet rejects, and is no fault.
    navigator.share({ text: `Play ${game.title} with me`, url: game.url }).catch(() => {});
  });
  return panel;
}

/** @param {(name: string) => Promise<void>} onJoin */
function freeSeat(onJoin) {
  const panel = fromTemplate("free-seat");
  find(panel, "input").hidden = currentPlayer() !== null;
  onSubmit(findAs(panel, "form", HTMLFormElement), ({ name }) => onJoin(name.trim()));
  return panel;
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {import("../model/game.js").Seat} seat
 * @param {(name: string) => Promise<void>} onJoin
 */
export function showInvitation(root, game, seat, onJoin) {
  if (game.status !== "waiting") reconcile(root, []);
  else if (seat) reconcile(root, [["host", () => invitation(game)]]);
  else reconcile(root, [["visitor", () => freeSeat(onJoin)]]);
}
