/** What the engine's figures say of a position. Only a proof is called forced. */

import { t } from "../../lib/words.js";
import { moverAt, other } from "../position.js";

/** @type {[least: number, name: string][]} */
const LEADS = [
  [0.65, "large"],
  [0.3, "clear"],
  [0.12, "slight"],
];

export const FAULTS = {
  mistake: { sign: "?", meaning: t("analysis.fault.mistake") },
  blunder: { sign: "??", meaning: t("analysis.fault.blunder") },
  miss: { sign: "☆", meaning: t("analysis.fault.miss") },
};

/**
 * @import { Sides } from "../sides.js"
 * @typedef {keyof typeof FAULTS} Fault
 * @typedef {Analysis & {turn: Mark}} Outlook a position as the side that is next sees it
 */

/**
 * The outlook where the game has ended on the board, which needs no engine.
 * @param {Position} position
 * @param {Result} result
 * @returns {Outlook}
 */
export function finalOutlook(position, { winner }) {
  const turn = moverAt(position, position.ply);
  const ending = { turn, best: null, line: [], nodes: 0 };
  if (!winner) return { ...ending, value: 0, proven: "draw" };
  return winner === turn
    ? { ...ending, value: 1, proven: "win" }
    : { ...ending, value: -1, proven: "loss" };
}

/**
 * From -1, where O has won, to 1, where X has.
 * @param {Outlook} outlook
 */
export const scoreOf = ({ turn, value }) => (turn === "x" ? value : -value);

/**
 * The side that stands better, if the difference is worth a word.
 * @param {Outlook} outlook
 * @returns {Mark | null}
 */
export function leaderOf({ turn, value }) {
  if (!LEADS.some(([least]) => Math.abs(value) >= least)) return null;
  return value > 0 ? turn : other(turn);
}

/**
 * @param {Outlook} outlook
 * @param {Sides} sides
 */
export function standingOf(outlook, sides) {
  const { best, proven, value } = outlook;
  const leader = leaderOf(outlook);
  const mark = leader && sides[leader];
  if (!best) return mark ? t("analysis.standing.won", { mark }) : t("analysis.standing.drawn");
  if (proven) return mark ? t("analysis.standing.forced", { mark }) : t("analysis.standing.draw");
  const lead = LEADS.find(([least]) => Math.abs(value) >= least);
  return lead ? t(`analysis.lead.${lead[1]}`, { mark }) : t("analysis.standing.even");
}
