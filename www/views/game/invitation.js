/** A waiting game's panel: the link for its host, or the free seat for a visitor. */

import { find, findAs, fromTemplate, html, reconcile } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { isLoopback, linkToSend } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";
import { qrCodeUrl } from "../../net/games.js";
import { currentPlayer, session } from "../../net/session.js";
import { offerLink } from "../copy-link.js";
import { onSubmit } from "../forms.js";
import { toast } from "../messages.js";

/** A guest goes by a made-up name, which would mean nothing to a friend. */
const isNameless = () => session.value?.can_pick_name && (currentPlayer()?.guest ?? true);

/** @param {HTMLFormElement} form */
function askForName(form) {
  form.hidden = !isNameless();
  // People type a name and go straight on to Copy link.
  const field = findAs(form, "input", HTMLInputElement);
  field.onchange = () =>
    field.value && form.dispatchEvent(new Event("submit", { cancelable: true }));
  onSubmit(form, async ({ name }) => {
    const { setName } = await import("../../net/account.js");
    if (name !== currentPlayer()?.name) await setName(name);
    return t("game.named", { name: currentPlayer()?.name });
  });
}

/** @param {Game} game */
function invitation(game) {
  const panel = fromTemplate("invitation");
  offerLink(find(panel, ".copy"), linkToSend(game.url));
  if (game.opponent === "anyone") find(panel, ".scan").hidden = true;
  else findAs(panel, "img", HTMLImageElement).src = qrCodeUrl(game.id);
  find(panel, ".loopback").hidden = !isLoopback(game.url);
  askForName(findAs(panel, "form", HTMLFormElement));

  const share = find(panel, ".share");
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    const text = t("game.share", { mode: modeTitle(game.mode) });
    // Closing the sheet rejects, and is no fault.
    navigator.share?.({ text, url: linkToSend(game.url) }).catch(() => {});
  });
  return panel;
}

/** @param {(name: string) => Promise<void>} onJoin */
function freeSeat(onJoin) {
  const panel = fromTemplate("free-seat");
  find(panel, "input").hidden = !isNameless();
  onSubmit(findAs(panel, "form", HTMLFormElement), ({ name }) => onJoin(name.trim()));
  return panel;
}

/**
 * The panel of a seek or a challenge. Its code is fetched only when one is shown.
 * @param {Game} game
 */
function meeting(game) {
  const panel = html("div", { class: "meeting stack" });
  import("../meeting/waiting.js").then(
    ({ fillWaitingPanel }) => fillWaitingPanel(panel, game),
    () => toast(t("shell.not_loaded")),
  );
  return panel;
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {import("../../model/game.js").Seat} seat
 * @param {(name: string) => Promise<void>} onJoin
 */
export function showInvitation(root, game, seat, onJoin) {
  /** @type {[string, () => Element][]} */
  const panels = [];
  const isSeeker = seat && game.opponent === "anyone";
  if (game.invitee ? !seat : isSeeker)
    panels.push([`meeting:${currentPlayer()?.id}`, () => meeting(game)]);
  if (!game.invitee && seat) panels.push(["host", () => invitation(game)]);
  if (!game.invitee && !seat) panels.push([`visitor:${isNameless()}`, () => freeSeat(onJoin)]);
  reconcile(root, game.status === "waiting" ? panels : []);
}
