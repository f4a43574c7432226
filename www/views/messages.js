/** Telling the visitor something: aloud, in passing, or in place of what could not be loaded. */

import { fill, find, fromTemplate, html } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { messageOf } from "../net/http.js";

const TOAST_MS = 4500;
const ANNOUNCEMENTS_KEPT = 3;
const CARRIED_KEY = "noughts.toast";

/**
 * Speaks to screen readers only. Each text is a new node, so a repeat is heard too.
 * @param {string} text
 */
export function announce(text) {
  if (!text) return;
  const region = find(document, "#announcer");
  region.append(html("p", {}, text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const note = html("p", { class: "toast" }, text);
  find(document, "#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text */
export const toastOnNextPage = (text) => writeStored(CARRIED_KEY, text, "sessionStorage");

/** Shows what the page before has left to say. */
export function showCarriedToast() {
  const text = readStored(CARRIED_KEY, "sessionStorage");
  writeStored(CARRIED_KEY, null, "sessionStorage");
  if (text) toast(text);
}

/** @param {unknown} error */
export const toastError = (error) => toast(messageOf(error));

/**
 * Runs `load`, with `region` marked busy meanwhile. A failure hides the region behind its cause
 * and a button to try again.
 * @param {HTMLElement} region
 * @param {() => Promise<void>} load
 */
export async function loadInto(region, load) {
  const clearFailure = () => {
    if (region.previousElementSibling?.matches(".failure")) region.previousElementSibling.remove();
  };
  clearFailure();
  region.setAttribute("aria-busy", "true");
  try {
    await load();
  } catch (error) {
    const failure = fromTemplate("failure");
    fill(failure, { p: messageOf(error) });
    find(failure, "button").addEventListener("click", () => loadInto(region, load));
    clearFailure();
    region.before(failure);
  } finally {
    region.removeAttribute("aria-busy");
  }
}

/**
 * A part of a page whose code is fetched when it is first needed. The result runs tasks on the
 * part, in order. Until one needs it, they are dropped.
 * @template Part
 * @param {() => Promise<Part>} load
 * @returns {(task: (part: Part) => void, isNeeded?: boolean) => Promise<void>}
 */
export function lazily(load) {
  /** @type {Promise<Part | void> | undefined} */
  let loading;
  return async (task, isNeeded = true) => {
    if (isNeeded) loading ??= load().catch(() => toast(t("shell.not_loaded")));
    const part = await loading;
    if (part) task(part);
  };
}
