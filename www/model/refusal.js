/** What a visitor is told of a refusal. The API's own `detail` is for programmers. */

import { hasSentence, t } from "../lib/words.js";

/**
 * The sentence for the code and its cause, or else for the code alone.
 * @param {string} code
 * @param {Record<string, string | number>} params
 */
export function refusalText(code, params = {}) {
  const known = [`${code}_${params.cause}`, code].find((name) => hasSentence(`errors.${name}`));
  return t(`errors.${known ?? "internal"}`, params);
}
