/** /join: finds a tournament by its short code. */

import { findAs } from "../lib/dom.js";
import { leaveFor } from "../lib/guard.js";
import { t } from "../lib/words.js";
import { tournamentLink } from "../model/links.js";
import { getTournaments } from "../net/tournaments.js";
import { onSubmit, setValues } from "../views/forms.js";
import { startShell } from "../views/shell.js";

const form = findAs(document, "#join", HTMLFormElement);

startShell();
setValues(form, { code: new URLSearchParams(location.search).get("code") ?? "" });
findAs(form, "input", HTMLInputElement).focus();
onSubmit(form, async ({ code }) => {
  const [found] = await getTournaments(code);
  if (!found) return t("join.unknown");
  await leaveFor(tournamentLink(found.id));
});
