/** /moderation: find a player, act on them, and read what has been done. */

import { fill, find, findAs, fromTemplate, html, setText } from "../lib/dom.js";
import { onPress } from "../lib/guard.js";
import { language, rich, t } from "../lib/words.js";
import { playerLink } from "../model/links.js";
import { shownName } from "../model/names.js";
import { findPlayers, getModerationLog, moderate } from "../net/moderation.js";
import { session } from "../net/session.js";
import { confirmed, onSubmit, openDialog } from "../views/forms.js";
import { announce, loadInto, toastError } from "../views/messages.js";
import { startShell } from "../views/shell.js";

const BADGES = /** @type {const} */ (["moderator", "banned", "unranked", "name_locked"]);
const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {ModerationEntry} entry */
function entryRow({ at, moderator, player, action, old_name }) {
  const sentence = rich(`moderation.did.${action}`, {
    moderator: html("bdi", {}, shownName(moderator?.name ?? t("moderation.operator"))),
    player: html("bdi", {}, shownName(player.name)),
    old: html("bdi", {}, shownName(old_name ?? player.name)),
  });
  return html("li", {}, html("time", { datetime: at }, when.format(new Date(at))), ...sentence);
}

async function showLog() {
  const rows = (await getModerationLog()).map(entryRow);
  const empty = html("li", { class: "hint" }, t("moderation.empty_log"));
  find(document, "#log").replaceChildren(...(rows.length > 0 ? rows : [empty]));
}

/**
 * Does it, and redraws the player's row in place.
 * @param {HTMLElement} row
 * @param {PlayerFile} file
 * @param {Parameters<typeof moderate>[1]} body
 */
async function act(row, file, body) {
  const fresh = fileRow(await moderate(file.id, body));
  row.replaceWith(fresh);
  find(fresh, "a").focus();
  showLog().then(() => announce(find(document, "#log li").textContent ?? ""), toastError);
}

/**
 * @param {HTMLElement} row
 * @param {PlayerFile} file
 */
function askForName(row, file) {
  const dialog = openDialog("rename-dialog");
  fill(dialog, { h2: t("moderation.rename_title", { name: file.name }) });
  onSubmit(findAs(dialog, "form", HTMLFormElement), async ({ name }) => {
    await act(row, file, { action: "rename", name: name.trim() || undefined });
    dialog.close();
  });
}

/** @param {PlayerFile} file */
const banIsConfirmed = ({ name }) =>
  confirmed({
    question: t("moderation.ban_question", { name }),
    consequence: t("moderation.ban_consequence"),
    verb: t("moderation.do.ban"),
  });

/** @param {PlayerFile} file */
const actionsFor = (file) => [
  "rename",
  ...(file.name_locked ? ["unlock"] : []),
  file.unranked ? "rerank" : "unrank",
  file.banned ? "unban" : "ban",
];

/**
 * @param {PlayerFile} file
 * @returns {HTMLElement}
 */
function fileRow(file) {
  const row = fromTemplate("file");
  fill(row, { a: file.name });
  findAs(row, "a", HTMLAnchorElement).href = playerLink(file.name);
  for (const badge of BADGES.filter((name) => file[name])) {
    find(row, ".who").append(html("span", { class: "badge" }, t(`moderation.badge.${badge}`)));
  }

  for (const action of file.moderator ? [] : actionsFor(file)) {
    const style = action === "ban" ? "button danger" : "button";
    const button = html("button", { type: "button", class: style }, t(`moderation.do.${action}`));
    onPress(button, async () => {
      if (action === "rename") return askForName(row, file);
      if (action !== "ban" || (await banIsConfirmed(file))) {
        await act(row, file, { action }).catch(toastError);
      }
    });
    find(row, ".actions").append(button);
  }
  return row;
}

/** @param {string} name */
async function showPlayers(name) {
  const files = await findPlayers(name);
  const title = name ? t("moderation.found", { count: files.length }) : t("moderation.newest");
  setText(find(document, "#list-title"), title);
  find(document, "#players").replaceChildren(...files.map(fileRow));
  if (name) announce(title);
}

/** The player for whom the page was last drawn. Another must not see it. */
let drawnFor = "";

startShell();
onSubmit(findAs(document, "#search", HTMLFormElement), ({ name }) => showPlayers(name.trim()));
session.watch((known) => {
  const id = known?.player?.id ?? "none";
  if (!known || id === drawnFor) return;
  drawnFor = id;
  loadInto(find(document, "#desk"), async () => {
    await Promise.all([showPlayers(""), showLog()]);
  });
});
