/** The markup and words of dialogs that are seldom opened, which pages leave out to stay light. */

import { language, readWords } from "../lib/words.js";

/**
 * Adds a file of www/dialogs/ to the page, unless its template `#NAME-dialog` is there already.
 * @param {string} name
 */
export async function loadDialog(name) {
  const isLoaded = () => document.getElementById(`${name}-dialog`);
  if (isLoaded()) return;
  const reply = await fetch(new URL(`../dialogs/${name}.html?lang=${language}`, import.meta.url));
  if (!reply.ok) throw new Error(`No dialog ${name}`);
  // Like a page, the file is the site's own, and holds nothing that anybody has typed.
  const file = new DOMParser().parseFromString(await reply.text(), "text/html");
  readWords(file);
  if (!isLoaded()) document.body.append(...file.querySelectorAll("template"));
}
