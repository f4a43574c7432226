/** /signin: by password, or by a transfer link, whose code is the part after the "#". */

import { find, findAs, setText } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { signIn } from "../net/account.js";
import { session } from "../net/session.js";
import { onSubmit } from "../views/forms.js";
import { toastOnNextPage } from "../views/messages.js";
import { startShell } from "../views/shell.js";

const byCode = findAs(document, "#by-code", HTMLFormElement);
/** Its method keeps a password out of the address, if it is submitted before this code has come. */
const byPassword = findAs(document, "#by-password", HTMLFormElement);

/** The skip link's "#main" is no code. */
const codeInAddress = () => (location.hash === "#main" ? "" : location.hash.slice(1));

let code = "";

function chooseForm() {
  code = codeInAddress() || code;
  byCode.hidden = !code;
  byPassword.hidden = Boolean(code);
}

/** The page that sent the visitor here, if it is one of this site's. */
function nextPage() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return next.startsWith("/") && !next.startsWith("/signin") ? location.origin + next : "/";
}

/** @param {Parameters<typeof signIn>[0]} proof */
async function enter(proof) {
  toastOnNextPage(t("shell.signed_in", await signIn(proof)));
  location.replace(nextPage());
}

/** @param {Session | null} known */
function warnOfReplacing(known) {
  const warning = find(document, ".replacing");
  warning.hidden = !known?.player;
  if (!known?.player) return;
  const key = known.has_password ? "signin.replacing" : "signin.replacing_for_good";
  setText(warning, t(key, known.player));
}

startShell();
session.watch(warnOfReplacing);
chooseForm();
addEventListener("hashchange", chooseForm);
onSubmit(byCode, () => enter({ code }));
onSubmit(byPassword, ({ name, password }) => enter({ name, password }));
