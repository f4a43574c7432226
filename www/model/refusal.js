/** What a visitor is told of a refusal. The API's own `detail` is for programmers. */

import { hasSentence, t } from "../lib/words.js";

/**
 * The sentence for the code and its cause, or else for the code alone, with the place if it has one.
 * @param {string} code
 * @param {Record<string, string | number>} params
 */
export function refusalText(code, params = {}) {
  // A key that ended in _few would be taken for a plural form.
  const exact = `${code}_${params.cause}`.replace(/_few$/, "_few_players");
  const known = [exact, code].find((name) => hasSentence(`errors.${name}`));
  const cause = t(`errors.${known ?? "internal"}`, params);
  if (params.line) return t("errors.at_line", { line: params.line, cause });
  return params.move ? t("errors.at_move", { move: params.move, cause }) : cause;
}
