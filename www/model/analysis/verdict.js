/** What the engine's figures say of a position and of a move. Only a proof is called forced. */

import { t } from "../../lib/words.js";
import { MARKS, moverAt, other } from "../position.js";

/**
 * How far a move must lower its side's value, which runs from -1 to 1. Two searches of one
 * position can differ by a tenth or two, so smaller drops are not counted.
 */
const MISTAKE_DROP = 0.3;
const BLUNDER_DROP = 0.6;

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
 * @typedef {object} Verdict on one move
 * @property {Mark} mover
 * @property {Cell} cell
 * @property {Fault | null} fault
 * @property {Outlook} before
 * @property {Outlook} after
 * @typedef {object} Findings a review, as far as it has come
 * @property {MoveSequence} game
 * @property {Outlook[]} outlooks by ply
 * @property {Verdict[]} verdicts one for each move between them
 * @property {string} failure why it has stopped short, or nothing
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

/**
 * @param {Cell} cell
 * @param {Outlook} before
 * @param {Outlook} after
 * @returns {Fault | null}
 */
function faultOf(cell, before, after) {
  const drop = before.value + after.value;
  if (cell === before.best || drop < MISTAKE_DROP) return null;
  if (before.proven === "win") return "miss";
  return drop < BLUNDER_DROP ? "mistake" : "blunder";
}

/**
 * @param {Cell} cell
 * @param {Outlook | undefined} before
 * @param {Outlook | undefined} after
 * @returns {Verdict | null} null until both outlooks are known
 */
export const judge = (cell, before, after) =>
  before && after
    ? { mover: before.turn, cell, fault: faultOf(cell, before, after), before, after }
    : null;

/**
 * Why a faulty move was one, and what to play instead.
 * @param {Verdict} verdict
 * @param {Sides} sides
 */
export function explain({ mover, fault, before, after }, sides) {
  const { best } = before;
  if (fault === "miss") return t("analysis.why.miss", { mark: sides[mover], best });
  if (after.proven !== "win")
    return t("analysis.why.worse", { standing: standingOf(after, sides), best });
  if (!after.best) return t("analysis.why.lost", { best });
  return t("analysis.why.losing", { mark: sides[other(mover)], best });
}

/**
 * The ply after the next faulty move, going round to the first, or null if there is no other.
 * @param {Verdict[]} verdicts
 * @param {number} ply
 */
export function nextFault(verdicts, ply) {
  const plies = verdicts.flatMap(({ fault }, index) => (fault ? [index + 1] : []));
  return plies.find((later) => later > ply) ?? plies.find((earlier) => earlier < ply) ?? null;
}

/**
 * How many faults of each kind each side made.
 * @param {Verdict[]} verdicts
 */
export const tally = (verdicts) =>
  MARKS.map((mark) => ({
    mark,
    counts: Object.keys(FAULTS).map(
      (kind) => verdicts.filter(({ mover, fault }) => mover === mark && fault === kind).length,
    ),
  }));
