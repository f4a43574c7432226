/** A review as the page uses it. Every value and verdict in it is the server's. */

import { t } from "../../lib/words.js";
import { MARKS, other } from "../position.js";
import { FAULTS, standingOf } from "./verdict.js";

/**
 * @import { Fault, Outlook } from "./verdict.js"
 * @import { Sides } from "../sides.js"
 * @typedef {object} Verdict on one move
 * @property {Mark} mover
 * @property {Cell} cell
 * @property {Fault | null} fault
 * @property {Outlook} before
 * @property {Outlook} after
 * @typedef {object} Findings a review, as far as it has come back from the last move
 * @property {number} length of the game
 * @property {number} done how many moves are judged
 * @property {number | null} place in the queue, while it waits there
 * @property {(Outlook | undefined)[]} outlooks by ply
 * @property {(Verdict | undefined)[]} verdicts by the ply before each move
 * @property {number | null} turningPoint the ply before the move that lost the game
 */

/** @type {Record<string, Outlook["proven"]>} */
const REVERSED = { win: "loss", loss: "win", draw: "draw" };

/**
 * @param {Finding} finding
 * @param {Mark} turn
 * @returns {Outlook}
 */
const outlookOf = (finding, turn) => ({
  ...finding,
  turn,
  best: finding.line[0] ?? null,
  nodes: 0,
});

/** @param {string | null} verdict */
const faultOf = (verdict) => (verdict && verdict in FAULTS ? /** @type {Fault} */ (verdict) : null);

/**
 * Before the server has answered.
 * @param {number} length
 * @returns {Findings}
 */
export const noFindings = (length) => ({
  length,
  done: 0,
  place: null,
  outlooks: [],
  verdicts: [],
  turningPoint: null,
});

/**
 * @param {Review} review
 * @returns {Findings}
 */
export function findingsOf({ moves, end, done, total, place, turning_point }) {
  const outlooks = moves.map(({ before, mark }) => (before ? outlookOf(before, mark) : undefined));
  if (end) outlooks.push(outlookOf(end, other(moves[total - 1].mark)));
  const verdicts = moves.map(({ mark, move, verdict }, ply) => {
    const [before, after] = [outlooks[ply], outlooks[ply + 1]];
    return before && after && { mover: mark, cell: move, fault: faultOf(verdict), before, after };
  });
  return { length: total, done, place, outlooks, verdicts, turningPoint: turning_point };
}

/**
 * The verdict on a move that was tried in place of one of the game's.
 * @param {Verdict} played
 * @param {Alternative} alternative
 * @returns {Verdict}
 */
export function verdictInstead({ mover, before }, { move, value, proven, line, verdict }) {
  const reply = { value: -value, proven: proven && REVERSED[proven], line: line.slice(1) };
  const after = outlookOf(reply, other(mover));
  return { mover, cell: move, fault: faultOf(verdict), before, after };
}

/**
 * Why a faulty move was one, and what to play instead.
 * @param {Verdict} verdict
 * @param {Sides} sides
 */
export function explain({ mover, fault, before, after }, sides) {
  const { best } = before;
  if (fault === "miss") return t("analysis.why.miss", { mark: sides[mover], best });
  if (before.proven === "loss") return t("analysis.why.defence", { best });
  if (after.proven !== "win")
    return t("analysis.why.worse", { standing: standingOf(after, sides), best });
  if (!after.best) return t("analysis.why.lost", { best });
  if (before.proven === "win") return t("analysis.why.reversal", { mark: sides[mover], best });
  return t("analysis.why.losing", { mark: sides[other(mover)], best });
}

/**
 * The ply before the reader's next faulty move, going round to the first, or null if there is none.
 * @param {Findings} findings
 * @param {Mark | null} reader null for somebody who played neither side, or both
 * @param {number} from the first ply to consider
 */
export function nextFault({ verdicts }, reader, from) {
  const plies = verdicts.flatMap((verdict, ply) =>
    verdict?.fault && verdict.mover === (reader ?? verdict.mover) ? [ply] : [],
  );
  return plies.find((ply) => ply >= from) ?? plies[0] ?? null;
}

/**
 * The sign of each faulty move, by the ply after it.
 * @param {Findings} findings
 */
export const signsOf = ({ verdicts }) =>
  Object.fromEntries(
    verdicts.flatMap((verdict, ply) => (verdict?.fault ? [[ply + 1, FAULTS[verdict.fault]]] : [])),
  );

/**
 * How many faults of each kind each side made.
 * @param {Findings} findings
 */
export const tally = ({ verdicts }) =>
  MARKS.map((mark) => ({
    mark,
    counts: Object.keys(FAULTS).map(
      (kind) => verdicts.filter((it) => it?.mover === mark && it.fault === kind).length,
    ),
  }));
