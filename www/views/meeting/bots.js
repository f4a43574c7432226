/** The start page's list of the bots that others run, and that are online to be challenged. */

import { find, html, icon, reconcile } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { setUpGame } from "../new-game.js";

/** @param {Player} bot */
function botButton({ name }) {
  const label = t("meeting.challenge_name", { name });
  const attributes = { type: "button", class: "button", title: label, "aria-label": label };
  const button = html("button", attributes, icon("bot"), html("bdi", {}, name));
  button.addEventListener("click", () => setUpGame({ invitee: name }));
  return html("li", {}, button);
}

/** @param {Player[]} bots */
export function showBots(bots) {
  find(document, "#bots").hidden = bots.length === 0;
  reconcile(
    find(document, "#bots ul"),
    bots.map((bot) => [bot.name, () => botButton(bot)]),
  );
}
