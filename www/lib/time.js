/** Waiting. */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * A pause that doubles with each failure. The jitter keeps the pages that lost a server from all
 * coming back in the same instant.
 * @param {number} failures
 * @param {number} longestMs
 */
export const backOffMs = (failures, longestMs) =>
  Math.min(250 * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
