/** What every page has: the header, the visitor's preferences, and the way into settings. */

import { find, findAll, setText } from "../lib/dom.js";
import { startGuard } from "../lib/guard.js";
import { settings } from "../lib/settings.js";
import { loadSession, session } from "../net/session.js";
import { toast } from "./messages.js";

/** The dialog's code is fetched on first use, which keeps every page light. */
function openSettings() {
  import("./settings.js").then(
    (dialog) => dialog.openSettings(),
    () => toast("Settings could not be loaded. Reload the page and try again."),
  );
}

export function startShell() {
  startGuard();
  settings.watch(({ theme, board, coordinates }) => {
    Object.assign(document.documentElement.dataset, { theme, board, coordinates });
  });
  session.watch((known) => setText(find(document, "#own-name"), known?.player?.name ?? ""));
  find(document, "#open-settings").addEventListener("click", openSettings);
  for (const link of findAll(document, ".masthead nav a")) {
    if (link.getAttribute("href") === location.pathname) link.ariaCurrent = "page";
  }
  // Only the name in the header rests on this. A page that needs the session reports its failure.
  loadSession().catch(() => {});
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Noughts`;
}
