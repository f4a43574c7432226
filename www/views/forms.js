/** Dialogs and forms. */

import { fill, find, findAll, fromTemplate, setText } from "../lib/dom.js";
import { settle } from "../lib/guard.js";
import { messageOf } from "../net/http.js";

const DOUBLE_TAP_MS = 400;

/**
 * Opens the dialog in a template. It leaves the document when it closes. The second half of a double
 * tap reaches neither the dialog that the first half opened, nor the page under one that it closed.
 * @param {string} id
 */
export function openDialog(id) {
  const dialog = fromTemplate(id);
  if (!(dialog instanceof HTMLDialogElement)) throw new Error(`#${id} holds no dialog`);
  dialog.addEventListener("close", () => dialog.remove());
  for (const button of findAll(dialog, "[data-close]")) {
    button.addEventListener("click", () => {
      dialog.close(button.dataset.close);
      settle(find(document, "main"), DOUBLE_TAP_MS);
    });
  }
  for (const part of findAll(dialog, ":scope > *")) settle(part, DOUBLE_TAP_MS);
  const closedBy = dialog.getAttributeNode("closedby");
  dialog.removeAttribute("closedby");
  if (closedBy) setTimeout(() => dialog.setAttributeNode(closedBy), DOUBLE_TAP_MS);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {{question: string, consequence: string, verb: string}} words
 * @param {AbortSignal} [moot] closes the dialog, as a no
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, consequence, verb }, moot) {
  const dialog = openDialog("confirm-dialog");
  moot?.addEventListener("abort", () => dialog.close());
  fill(dialog, { h2: question, p: consequence, "[data-close=yes]": verb });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * A form's values by name. An unticked checkbox and a disabled field are absent.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export const valuesOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string | boolean>} values by name; a boolean ticks a checkbox
 */
export function setValues(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field) Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
  }
}

/**
 * Runs `submit` for a form, one at a time. The form's `<output>` shows the sentence that it
 * returns, or why it failed; what was typed stays.
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>) => Promise<string | void>} submit
 */
export function onSubmit(form, submit) {
  const output = find(form, "output.outcome");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.classList.contains("sending")) return;
    form.classList.add("sending");
    output.classList.remove("error");
    setText(output, "");
    try {
      setText(output, (await submit(valuesOf(form))) ?? "");
    } catch (error) {
      output.classList.add("error");
      setText(output, messageOf(error));
    } finally {
      form.classList.remove("sending");
    }
  });
}
