/** Shows who is signed in, and says so whenever that changes. Markup: parts/header.html. */

import { find, setText } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { signInLink } from "../model/links.js";
import { forgetPlayer, session, signedOut } from "../net/session.js";
import { announce, toast } from "./messages.js";

/**
 * A newcomer who has just become a guest by starting a game needs no telling.
 * @param {Session} before
 * @param {Session} after
 */
function tellOfChange(before, { player, has_password }) {
  if (!player) return;
  if (player.id !== before.player?.id) {
    if (before.player || has_password) toast(t("shell.signed_in", player));
  } else if (player.name !== before.player.name) {
    toast(t("shell.renamed", player));
  }
}

export function startIdentity() {
  let before = session.value;
  session.watch((known) => {
    setText(find(document, "#own-name"), known?.player?.name ?? "");
    if (before && known) tellOfChange(before, known);
    before = known;
  });

  // The style sheet shows every .signed-out notice, those in dialogs too.
  signedOut.watch((lost) => {
    document.documentElement.toggleAttribute("data-signed-out", lost);
    if (lost) announce(t("errors.unauthorized"));
  });
  find(document, ".signed-out a").setAttribute("href", signInLink(location));
  find(document, ".signed-out button").addEventListener("click", forgetPlayer);
}
