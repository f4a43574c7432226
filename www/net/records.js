/** Having the server read a game's record. */

import { request } from "./http.js";

/** Tags stand at the top of a record. */
const HEAD_BYTES = 16_384;

/**
 * The bytes go as they are, since the server knows more encodings than a page does.
 * @param {Blob} record
 * @param {MoveSequence} board gives the mode and the first side of a bare list of moves
 * @returns {Promise<Position>}
 */
export async function readRecord(record, { mode, first }) {
  // The server refuses a hint that a tag contradicts. Without its NULs, a UTF-16 tag shows too.
  const head = (await record.slice(0, HEAD_BYTES).text()).replaceAll("\0", "");
  /** @param {string} name */
  const tagged = (name) => new RegExp(`\\[\\s*${name}\\b`, "i").test(head);
  const query = tagged("mode") ? {} : { mode, first: tagged("first") ? null : first };
  return request("POST", "/records", { query, body: record });
}
