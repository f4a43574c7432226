/** The analysis board's dialogs. Markup: analysis.html. */

import { find, findAs } from "../../lib/dom.js";
import { analysisLink, isLoopback } from "../../model/links.js";
import { modeOf } from "../../model/setup.js";
import { getModes } from "../../net/games.js";
import { offerLink } from "../copy-link.js";
import { onSubmit, openDialog, setValues } from "../forms.js";
import { toastError } from "../messages.js";
import { chooseMode, listModes, showChoices } from "../mode-picker.js";
import { offerNotations } from "./record-dialogs.js";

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
export async function openNewBoard({ mode, first }) {
  const modes = await getModes();
  const dialog = openDialog("new-board-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  listModes(form, modes, { hasOpening: false });
  chooseMode(form, modes, mode);
  setValues(form, { first });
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

/**
 * @param {MoveSequence} sequence
 * @param {{x?: string, o?: string}} players
 */
export function openShare(sequence, players) {
  const dialog = openDialog("share-dialog");
  offerLink(find(dialog, ".copy"), location.href);
  find(dialog, ".callout").hidden = !isLoopback(location.href);
  find(dialog, ".copy button").focus();
  if (sequence.moves.length > 0)
    offerNotations(find(dialog, ".notations"), sequence, players).catch(toastError);
}
