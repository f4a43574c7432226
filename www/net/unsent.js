/** Keeps a move in this browser until the server has it, so that it survives a reload. */

import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{move: Cell, after: Cell[], player?: string}} Unsent `after` is the moves before it */

/**
 * @param {string} id of the game
 * @param {Unsent | null} unsent
 */
export const keepUnsent = (id, unsent) =>
  writeStored(`noughts.unsent.${id}`, unsent && JSON.stringify(unsent));

/**
 * @param {string} id of the game
 * @returns {Unsent | null}
 */
export const readUnsent = (id) => JSON.parse(readStored(`noughts.unsent.${id}`) ?? "null");
