/** The addresses of the site's pages. */

import { language } from "../lib/words.js";

/** @param {string} id */
export const gameLink = (id) => `/g/${id}`;

/** @param {string} id */
export const tournamentLink = (id) => `/t/${id}`;

/** @param {string} id a tournament's */
export const projectorLink = (id) => `/t/${id}/projector`;

/** @param {string} name */
export const playerLink = (name) => `/player/${encodeURIComponent(name)}`;

/**
 * @param {string} name
 * @param {string} mode
 */
export const challengeLink = (name, mode) => `${playerLink(name)}?challenge=${mode}`;

/** @param {{pathname: string, search: string}} page where to go afterwards */
export const signInLink = ({ pathname, search }) =>
  `/signin?${new URLSearchParams({ next: pathname + search })}`;

/** @param {string} id */
export const reviewLink = (id) => `/analysis?game=${id}&review=1`;

/** @param {MoveSequence} sequence */
export const analysisLink = ({ mode, moves, first }) =>
  `/analysis?mode=${mode}&moves=${moves.join(",")}&first=${first}`;

/**
 * A chat app names no language when it fetches a link's preview, so the link names the sender's.
 * @param {string} url
 */
export const linkToSend = (url) => (language === "en" ? url : `${url}?lang=${language}`);

/**
 * Whether a link can work only on the machine that serves it.
 * @param {string} url
 */
export const isLoopback = (url) =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(url).hostname);
