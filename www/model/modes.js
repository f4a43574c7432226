/** What the pages call each mode. The API's own `title` is always English. */

import { t } from "../lib/words.js";

/** @param {string} mode such as "gomoku" or "grid-7x6-4" */
export function modeTitle(mode) {
  const sized = mode.match(/^(\w+)-(\d+)x(\d+)-(\d+)$/);
  if (!sized) return t(`modes.title.${mode}`);
  const [, family, width, height, connect] = sized;
  return t(`modes.sized.${family}`, { width, height, connect });
}
