/** The server's reviews of games. The topic "review:ID" follows one. */

import { request } from "./http.js";

/**
 * @param {Requests["askForReview"]} body
 * @returns {Promise<Review>}
 */
export const askForReview = (body) => request("POST", "/reviews", { body });

/**
 * @param {string} id the review's
 * @param {number} ply before the move to replace
 * @param {Cell} move
 * @param {AbortSignal} signal
 * @returns {Promise<Alternative>}
 */
export const getAlternative = (id, ply, move, signal) =>
  request("GET", `/reviews/${id}/alternative`, { query: { ply, move }, signal });
