/** Having the server read a game's record, and write one. */

import { request } from "./http.js";

/** The most that a request's body may hold. */
const BODY_BYTES = 65_536;
const CLOSING_BRACKET = 0x5d;

/**
 * A record's bytes, as they are, since the server knows more encodings than a page does. An SGF
 * file can be a whole library of openings, but its first branch comes first, so its start will do.
 * @param {File | string} record
 */
export async function bytesOf(record) {
  if (typeof record === "string") return new TextEncoder().encode(record);
  const start = new Uint8Array(await record.slice(0, BODY_BYTES + 1).arrayBuffer());
  const isLibrary = start.length > BODY_BYTES && /\.sgf$/i.test(record.name);
  return isLibrary ? start.slice(0, start.lastIndexOf(CLOSING_BRACKET, BODY_BYTES - 1) + 1) : start;
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {{mode?: string, prefer?: string, first?: Mark, notation?: Notation}} query
 * @returns {Promise<GameRecord>}
 */
export const readRecord = (bytes, query) =>
  request("POST", "/records", { query, body: new Blob([bytes]) });

/**
 * Reads a record that was brought to a board. A bare list of that board's cells goes on from its
 * first side too.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {MoveSequence} board
 */
export async function readRecordOn(bytes, { mode, first }) {
  const record = await readRecord(bytes, { prefer: mode });
  const isBare = record.note_codes.some(({ code }) => code === "mode_guessed");
  if (!isBare || record.notation !== "noughts" || record.mode !== mode || record.first === first)
    return record;
  // A First tag that says otherwise is refused, and then it stands.
  return readRecord(bytes, { prefer: mode, first }).catch(() => record);
}

/**
 * @param {MoveSequence} sequence
 * @param {{x?: string, o?: string}} players
 * @returns {Promise<Replies["writeNotations"]["notations"]>}
 */
export const writeNotations = async ({ mode, first, moves }, { x, o }) =>
  (await request("GET", "/notations", { query: { mode, first, moves: `${moves}`, x, o } }))
    .notations;
