/** The switch that turns notifications on and off. Markup: parts/notify.html. */

import { findAs } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { isTransient, messageOf } from "../../net/http.js";
import { canPush, readPush, startPush, stopPush } from "../../net/push.js";
import { currentPlayer } from "../../net/session.js";

/**
 * Returns why it failed, or nothing.
 * @param {boolean} on
 */
async function change(on) {
  try {
    if (!on) await stopPush();
    else if (!(await startPush())) return t("push.failure.denied");
    return "";
  } catch (error) {
    return on && !isTransient(error) ? t("push.failure.other") : messageOf(error);
  }
}

/**
 * Makes the switch work, and returns what it does on a change.
 * @param {HTMLElement} root
 */
function connect(root) {
  const input = findAs(root, "input", HTMLInputElement);
  const output = findAs(root, "output", HTMLOutputElement);
  let isChanging = false;
  const apply = async () => {
    isChanging = true;
    output.value = await change(input.checked);
    if (output.value) input.checked = !input.checked;
    isChanging = false;
  };
  input.onclick = () => !isChanging;
  input.onchange = apply;
  return apply;
}

/**
 * Shows the switch, if notifications can work here.
 * @param {HTMLElement} root a `.notify`
 */
export async function offerNotifications(root) {
  if (!canPush() || !currentPlayer()) return;
  const push = await readPush().catch(() => null);
  if (!push?.key) return;
  findAs(root, "input", HTMLInputElement).checked = push.isOn;
  connect(root);
  root.hidden = false;
}

/**
 * Acts on a switch that was turned before this code had loaded.
 * @param {HTMLElement} root
 */
export const takeOver = (root) => connect(root)();
