/** What every page has: the header, the visitor's preferences, and the way into settings. */

import { find, findAll } from "../lib/dom.js";
import { startGuard } from "../lib/guard.js";
import { settings } from "../lib/settings.js";
import { language, t } from "../lib/words.js";
import { loadSession } from "../net/session.js";
import { startIdentity } from "./identity.js";
import { setWholeTitle, startTurns } from "./meeting/turns.js";
import { showCarriedToast, toast } from "./messages.js";

/** The dialog is fetched on first use, which keeps every page light. */
function openSettings() {
  const markup = import("../net/dialogs.js").then(({ loadDialog }) => loadDialog("settings"));
  Promise.all([import("./settings.js"), markup]).then(
    // A second tap may have come while it was on its way.
    ([dialog]) => document.querySelector("dialog[open]") ?? dialog.openSettings(),
    () => toast(t("shell.not_loaded")),
  );
}

/** @param {Event} event of any field, such as a picker of parts/language.html */
async function changeLanguage({ target: picker }) {
  if (!(picker instanceof HTMLSelectElement && picker.name === "language")) return;
  try {
    await (await import("../net/language.js")).chooseLanguage(picker.value);
    location.reload();
  } catch {
    picker.value = language;
    toast(t("shell.not_loaded"));
  }
}

/**
 * Back shows a page from memory or the cache, which may be in the language that was chosen before.
 * @param {PageTransitionEvent} event
 */
function catchUpWithLanguage({ persisted }) {
  const [arrival] = performance.getEntriesByType("navigation");
  if (!persisted && arrival?.toJSON().type !== "back_forward") return;
  const chosen = /noughts_language=([\w-]+)/.exec(document.cookie)?.[1];
  if (chosen && chosen !== language) location.reload();
}

/**
 * Following the link would replace the address's fragment, which may name a position.
 * @param {Event} event
 */
function skipToContent(event) {
  event.preventDefault();
  const main = find(document, "main");
  main.tabIndex = -1;
  main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
  main.focus();
}

export function startShell() {
  startGuard();
  settings.watch(({ theme, board, coordinates }) => {
    Object.assign(document.documentElement.dataset, { theme, board, coordinates });
  });
  startIdentity();
  startTurns();
  showCarriedToast();
  find(document, ".skip").addEventListener("click", skipToContent);
  find(document, "#open-settings").addEventListener("click", openSettings);
  document.addEventListener("change", changeLanguage);
  addEventListener("pageshow", catchUpWithLanguage);
  for (const link of findAll(document, ".masthead nav a")) {
    if (link.getAttribute("href") === location.pathname) link.setAttribute("aria-current", "page");
  }
  // Only the name in the header depends on this. A page that needs the session reports its failure.
  loadSession().catch(() => {});
}

/** @param {string} title */
export function setTitle(title) {
  setWholeTitle(t("shell.title", { title }));
}
