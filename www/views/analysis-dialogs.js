/** The analysis board's dialogs. Markup: analysis.html. */

import { find, findAs } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { analysisLink, isLoopback } from "../model/links.js";
import { modeTitle } from "../model/modes.js";
import { modeOf } from "../model/setup.js";
import { getModes } from "../net/games.js";
import { readRecord } from "../net/records.js";
import { offerLink, onSubmit, openDialog, setValues } from "./forms.js";
import { listModes, showChoices } from "./mode-picker.js";

/**
 * Another board is another page, so the browser's Back returns to this one.
 * @param {HTMLDialogElement} dialog
 * @param {MoveSequence} sequence
 */
function leaveFor(dialog, sequence) {
  dialog.close();
  location.assign(analysisLink(sequence));
}

/** @param {Position} current */
export async function openNewBoard({ mode, family, width, height, connect, first }) {
  const modes = await getModes();
  const dialog = openDialog("new-board-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  const size = { family, width: `${width}`, height: `${height}`, connect: `${connect}` };
  const isNamed = modes.some((named) => named.mode === mode);
  listModes(form, modes);
  setValues(form, { first, ...(isNamed ? { game: mode } : { game: "custom", ...size }) });
  showChoices(form, modes);
  find(form, "select").focus();
  form.addEventListener("input", () => showChoices(form, modes));
  onSubmit(form, async (choices) => {
    leaveFor(dialog, {
      mode: modeOf(choices),
      first: choices.first === "o" ? "o" : "x",
      moves: [],
    });
  });
}

/** @param {Position} current */
export function openRecord(current) {
  const dialog = openDialog("record-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  const picker = findAs(form, "[type=file]", HTMLInputElement);
  find(form, "#record-hint").textContent = t("analysis.record_hint", {
    mode: modeTitle(current.mode),
  });
  find(form, "textarea").focus();
  find(form, ".browse").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => find(form, "[type=submit]").click());
  onSubmit(form, async ({ text }) => {
    const record = picker.files?.[0] ?? new Blob([text]);
    // A file that is refused must not stand in the way of what is tried next.
    picker.value = "";
    leaveFor(dialog, await readRecord(record, current));
  });
}

export function openShare() {
  const dialog = openDialog("share-dialog");
  offerLink(find(dialog, ".copy"), location.href);
  find(dialog, ".callout").hidden = !isLoopback(location.href);
  find(dialog, ".copy button").focus();
}
