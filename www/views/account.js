/** The account dialog: password, transfer link, signing out, deletion. Markup: parts/shell.html. */

import { fill, find, findAs } from "../lib/dom.js";
import { createTransfer, deleteAccount, setPassword, signOut } from "../net/account.js";
import { currentPlayer, session } from "../net/session.js";
import { confirmed, offerLink, onSubmit, openDialog, setValues } from "./forms.js";

/** @param {HTMLFormElement} form */
function showPasswordState(form) {
  const hasPassword = session.value?.has_password ?? false;
  const name = currentPlayer()?.name ?? "";
  // A password manager files the password under the hidden name.
  setValues(form, { username: name, current: "", password: "" });
  find(form, ".current").hidden = !hasPassword;
  findAs(form, "[name=current]", HTMLInputElement).disabled = !hasPassword;
  fill(form, {
    ".hint": hasPassword
      ? "Changing it signs out your other devices."
      : `Add one to sign in anywhere as ${name}. You keep every game.`,
  });
}

/** @param {HTMLFormElement} form */
function startPassword(form) {
  showPasswordState(form);
  onSubmit(form, async ({ password, current }) => {
    await setPassword({ password, current });
    showPasswordState(form);
    return "Password saved.";
  });
}

/** @param {HTMLFormElement} form */
function startTransfer(form) {
  onSubmit(form, async () => {
    const group = find(form, ".copy");
    offerLink(group, (await createTransfer()).url);
    group.hidden = false;
    return "Whoever opens this link becomes you, so keep it to yourself.";
  });
}

async function leave() {
  const safe =
    session.value?.has_password ||
    (await confirmed({
      question: "Sign out without a password?",
      consequence: "Unless another device is signed in, you can never get back to these games.",
      verb: "Sign out",
    }));
  if (!safe) return;
  await signOut();
  location.assign("/");
}

async function erase() {
  const sure = await confirmed({
    question: "Delete your account?",
    consequence: "Your name and ratings go for good. Past games stay, under an anonymous name.",
    verb: "Delete for good",
  });
  if (!sure) return;
  await deleteAccount();
  location.assign("/");
}

export function openAccount() {
  const dialog = openDialog("account-dialog");
  /** @param {string} selector */
  const form = (selector) => findAs(dialog, selector, HTMLFormElement);
  startPassword(form(".password"));
  startTransfer(form(".transfer"));
  onSubmit(form(".sign-out"), leave);
  onSubmit(form(".delete"), erase);
}
