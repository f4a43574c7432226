/** The API's routes for games, positions and analysis. */

import { apiUrl, request } from "./http.js";

/** @import { Options } from "./http.js" */

/** @type {Mode[] | undefined} */
let modes;

/** @returns {Promise<Mode[]>} */
export async function getModes() {
  modes ??= (await request("GET", "/modes")).modes;
  return /** @type {Mode[]} */ (modes);
}

/** @param {MoveSequence} sequence */
const asQuery = ({ mode, first, moves }) => ({ mode, first, moves: moves.join(",") });

/**
 * @param {MoveSequence} sequence
 * @returns {Promise<Position>}
 */
export const getPosition = (sequence) => request("GET", "/position", { query: asQuery(sequence) });

/**
 * @param {MoveSequence} sequence
 * @param {number} ms the engine's time to think
 * @param {Options} [options]
 * @returns {Promise<Analysis>}
 */
export const getAnalysis = (sequence, ms, options) =>
  request("GET", "/analysis", {
    ...options,
    query: { ...asQuery(sequence), ms, ...options?.query },
  });

/** @returns {Promise<Lobby>} */
export const getLobby = () => request("GET", "/lobby");

/**
 * @param {NewGame} body
 * @returns {Promise<Game>}
 */
export const createGame = (body) => request("POST", "/games", { body });

/**
 * @param {string} id
 * @param {Options} [options]
 * @returns {Promise<Game>}
 */
export const getGame = (id, options) => request("GET", `/games/${encodeURIComponent(id)}`, options);

/**
 * @param {string} id
 * @param {Offer | "join" | "decline" | "moves" | "choice" | "resign" | "abort" | "claim"
 *   | "reactions"} action
 * @param {Options} [options]
 * @returns {Promise<Game>}
 */
export const act = (id, action, options) => request("POST", `/games/${id}/${action}`, options);

/**
 * Declines the other side's offer, or withdraws one's own.
 * @param {string} id
 * @param {Offer} offer
 * @returns {Promise<Game>}
 */
export const dropOffer = (id, offer) => request("DELETE", `/games/${id}/${offer}`);

/**
 * @param {string} id
 * @param {Partial<Game["labels"]>} labels
 * @returns {Promise<Game>}
 */
export const setLabels = (id, labels) => request("PATCH", `/games/${id}`, { body: { labels } });

/** @param {string} id */
export const qrCodeUrl = (id) => apiUrl(`/games/${id}/qr.svg`);

/** @param {string} id */
export const recordUrl = (id) => apiUrl(`/games/${id}/record`);
