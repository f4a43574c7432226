/** What the pages call a player. The server's own names are stored in English. */

import { t } from "../lib/words.js";

/** @param {string} name as the API gives it */
export function shownName(name) {
  const level = /^Bot level ([1-6])$/.exec(name)?.[1];
  if (level) return t("terms.bot", { level });
  return name === "Deleted player" ? t("terms.deleted_player") : name;
}
