/** Bringing a record to the analysis board, and taking one away. Markup: analysis.html. */

import { copyField } from "../../lib/clipboard.js";
import { find, findAs } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { bytesOf, readRecordOn, writeNotations } from "../../net/records.js";
import { onSubmit, openDialog } from "../forms.js";
import { toast } from "../messages.js";
import { goToRecord, notationTitle } from "./record-panel.js";

/** A file that was dropped or pasted, which the dialog opens in place of its text. */
const given = new WeakMap();

/** @param {MoveSequence} board */
export function openRecord(board) {
  const dialog = openDialog("record-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  const picker = findAs(form, "[type=file]", HTMLInputElement);
  find(form, "textarea").focus();
  find(form, ".browse").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => find(form, "[type=submit]").click());
  onSubmit(form, async ({ text }) => {
    const source = given.get(form) ?? picker.files?.[0] ?? text;
    // A file that is refused must not stand in the way of what is tried next.
    given.delete(form);
    picker.value = "";
    const bytes = await bytesOf(source);
    const record = await readRecordOn(bytes, board);
    dialog.close();
    goToRecord({ record, bytes: [...bytes] });
  });
  return form;
}

/**
 * Opens whatever is dropped on the page, or pasted outside a field. It goes through the dialog,
 * which is then there to show a refusal.
 * @param {MoveSequence} board
 */
export function acceptRecords(board) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function accept(event, data) {
    const file = data?.files[0];
    const text = data?.getData("text/plain").trim();
    const dialog = document.querySelector("dialog[open]");
    const open = document.querySelector("dialog[open] form.record");
    if (!file && (!text || dialog)) return;
    event.preventDefault();
    if (dialog && !open) return;
    const form = open ?? openRecord(board);
    if (file) given.set(form, file);
    else findAs(form, "textarea", HTMLTextAreaElement).value = text ?? "";
    find(form, "[type=submit]").click();
  }

  // Dragging a link or a selection within the page brings no record.
  let isOwnDrag = false;
  for (const type of ["dragstart", "dragend"]) {
    addEventListener(type, () => {
      isOwnDrag = type === "dragstart";
    });
  }
  addEventListener("dragover", (event) => isOwnDrag || event.preventDefault());
  addEventListener("drop", (event) => isOwnDrag || accept(event, event.dataTransfer));
  addEventListener("paste", (event) => accept(event, event.clipboardData));
}

/**
 * Fills the part of the sharing dialog that gives the moves as text, in each notation that fits.
 * @param {HTMLElement} part
 * @param {MoveSequence} sequence
 * @param {{x?: string, o?: string}} players
 */
export async function offerNotations(part, sequence, players) {
  const notations = await writeNotations(sequence, players);
  const select = findAs(part, "select", HTMLSelectElement);
  const field = findAs(part, "textarea", HTMLTextAreaElement);
  const link = findAs(part, "a", HTMLAnchorElement);
  for (const { notation } of notations) select.add(new Option(notationTitle(notation)));

  const show = () => {
    const { text, extension } = notations[select.selectedIndex];
    field.value = text.trim();
    link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    link.download = `noughts-${sequence.mode}.${extension}`;
  };
  show();
  select.addEventListener("change", show);
  find(part, "button").addEventListener("click", async () => {
    if (await copyField(field)) toast(t("records.copied"));
  });
  part.hidden = false;
}
