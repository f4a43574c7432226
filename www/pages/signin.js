/** /signin: by password, or by a transfer link, whose code is the part after the "#". */

import { find, findAs, setText } from "../lib/dom.js";
import { signIn } from "../net/account.js";
import { session } from "../net/session.js";
import { onSubmit } from "../views/forms.js";
import { startShell } from "../views/shell.js";

const byCode = findAs(document, "#by-code", HTMLFormElement);
const byPassword = findAs(document, "#by-password", HTMLFormElement);

/** The skip link's "#main" is no code. */
const codeInAddress = () => (location.hash === "#main" ? "" : location.hash.slice(1));

let code = "";

function chooseForm() {
  code = codeInAddress() || code;
  byCode.hidden = !code;
  byPassword.hidden = Boolean(code);
}

/** @param {Parameters<typeof signIn>[0]} proof */
async function enter(proof) {
  await signIn(proof);
  location.replace("/");
}

/** @param {Session | null} known */
function warnOfReplacing(known) {
  const warning = find(document, ".replacing");
  warning.hidden = !known?.player;
  const cost = known?.has_password
    ? ""
    : " That player has no password, so add one first to keep it.";
  setText(
    warning,
    `This browser plays as ${known?.player?.name}, and signing in replaces that.${cost}`,
  );
}

startShell();
session.watch(warnOfReplacing);
chooseForm();
addEventListener("hashchange", chooseForm);
onSubmit(byCode, () => enter({ code }));
onSubmit(byPassword, ({ name, password }) => enter({ name, password }));
