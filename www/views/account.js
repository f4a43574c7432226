/**
 * The account dialog: password, transfer link, signing out, deletion. It acts only for the player
 * it was opened for, whoever signs in meanwhile. Markup: parts/settings.html.
 */

import { fill, find, findAs, setText } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { createTransfer, deleteAccount, setPassword, signOut } from "../net/account.js";
import { session } from "../net/session.js";
import { offerLink } from "./copy-link.js";
import { confirmed, onSubmit, openDialog, setValues } from "./forms.js";
import { startPrivacy } from "./meeting/privacy.js";
import { toastOnNextPage } from "./messages.js";

const TRANSFER_KEY = "noughts.transfer";
const TRANSFER_LIFE_MS = 10 * 60_000;

/**
 * @param {HTMLFormElement} form
 * @param {Player} player
 */
function showPasswordState(form, { name }) {
  const hasPassword = session.value?.has_password ?? false;
  // A password manager files the password under the hidden name.
  setValues(form, { username: name, current: "", password: "" });
  find(form, ".current").hidden = !hasPassword;
  findAs(form, "[name=current]", HTMLInputElement).disabled = !hasPassword;
  fill(form, {
    ".hint": hasPassword ? t("account.password.change") : t("account.password.add", { name }),
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Player} player
 */
function startPassword(form, player) {
  showPasswordState(form, player);
  onSubmit(form, async ({ password, current }) => {
    await setPassword(player, { password, current });
    showPasswordState(form, player);
    return t("account.password.saved");
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Player} player
 */
function startTransfer(form, player) {
  onSubmit(form, async () => {
    const group = find(form, ".copy");
    offerLink(group, (await createTransfer(player)).url);
    writeStored(TRANSFER_KEY, `${Date.now()}`);
    group.hidden = false;
    return t("account.transfer.made");
  });
}

/**
 * What signing out would cost, or "" if nothing.
 * @param {Player} player
 */
function costOfLeaving({ name }) {
  const hasLink = Date.now() - Number(readStored(TRANSFER_KEY)) < TRANSFER_LIFE_MS;
  if (session.value?.has_password) return hasLink ? t("account.leave.link") : "";
  return hasLink ? t("account.leave.link_and_games") : t("account.leave.games", { name });
}

/** @param {string} farewell */
function goToStart(farewell) {
  writeStored(TRANSFER_KEY, null);
  toastOnNextPage(farewell);
  location.replace("/");
}

/** @param {Player} player */
async function leave(player) {
  const consequence = costOfLeaving(player);
  const [question, verb] = [t("account.leave.question", player), t("account.leave.verb")];
  if (consequence && !(await confirmed({ question, consequence, verb }))) return;
  await signOut(player);
  goToStart(t("account.leave.done"));
}

/** @param {Player} player */
async function erase(player) {
  const sure = await confirmed({
    question: t("account.delete.question", player),
    consequence: t("account.delete.consequence"),
    verb: t("account.delete.verb"),
  });
  if (!sure) return;
  await deleteAccount(player);
  goToStart(t("account.delete.done"));
}

/**
 * Clears what the next person at this browser must not see.
 * @param {HTMLElement} dialog
 */
function clearSecrets(dialog) {
  for (const form of dialog.querySelectorAll("form")) form.reset();
  find(dialog, ".copy").hidden = true;
  find(dialog, ".privacy ul").replaceChildren();
}

/** @param {Player} player */
export function openAccount(player) {
  const dialog = openDialog("account-dialog");
  /** @param {string} selector */
  const form = (selector) => findAs(dialog, selector, HTMLFormElement);
  fill(dialog, { ".owner": player.name });
  startPassword(form(".password"), player);
  startTransfer(form(".transfer"), player);
  startPrivacy(form(".privacy"), player);
  find(dialog, ".moderation").hidden = !session.value?.moderator;
  onSubmit(form(".sign-out"), () => leave(player));
  onSubmit(form(".delete"), () => erase(player));

  const stop = session.watch((known) => {
    const now = known?.player;
    const replaced = find(dialog, ".replaced");
    replaced.hidden = !now || now.id === player.id;
    if (now) setText(replaced, t("account.replaced", { name: now.name, owner: player.name }));
    if (now?.id !== player.id) clearSecrets(dialog);
  });
  dialog.addEventListener("close", stop);
  addEventListener("pagehide", () => dialog.close(), { once: true });
}
