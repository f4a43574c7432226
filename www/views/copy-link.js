/** The field that a link is copied from. */

import { copyField } from "../lib/clipboard.js";
import { find, findAs, setText } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { announce } from "./messages.js";

const COPIED_MS = 2000;

/**
 * Fills a `.copy` group, which is a read-only field and its button, and makes the button work.
 * @param {HTMLElement} group
 * @param {string} url
 */
export function offerLink(group, url) {
  const field = findAs(group, "input", HTMLInputElement);
  const button = find(group, "button");
  field.value = url;
  field.onfocus = () => field.select();
  button.onclick = async () => {
    if (!(await copyField(field))) return;
    announce(t("shell.copy.announced"));
    setText(button, t("shell.copy.done"));
    setTimeout(() => setText(button, t("shell.copy.verb")), COPIED_MS);
  };
}
