/** What the analysis board says and offers, given all that it knows. */

import { t } from "../../lib/words.js";
import { layOut } from "../layout.js";
import { moverAt, other, whereToPlay } from "../position.js";
import { explain, judge, nextFault, standingOf } from "./verdict.js";

/**
 * @import { Fault, Findings, Outlook, Verdict } from "./verdict.js"
 * @import { Sides } from "../sides.js"
 * @typedef {{side: Mark, from: number}} Practice playing a side against the engine, from a ply
 * @typedef {"practise" | "again" | "next" | "return" | "retry"} Step a button of the panel
 *
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Sides} sides
 * @property {number | null} fork the ply at which the moves leave the main line
 * @property {Findings | null} findings
 * @property {Practice | null} practice
 * @property {(ply: number) => Outlook | undefined} outlookAt on the way to the position
 * @property {"on" | "off" | "delayed"} engine
 * @property {Cell | null} armed a move that waits for its second tap
 * @property {string} failure
 *
 * @typedef {object} Insight
 * @property {string} headline
 * @property {string} detail
 * @property {Step[]} steps
 * @property {Outlook} [outlook]
 * @property {Fault | null} [fault] of the move that the words are about
 * @property {boolean} [hinting] whether to give the outlook's line
 * @property {Record<Cell, "good" | "bad">} [highlights]
 */

/**
 * Whether a review speaks for the position, so that the engine need not be asked.
 * @param {Scene} scene
 */
export const isReviewed = ({ position: { ply }, fork, findings, practice }) =>
  !practice && ply <= (fork ?? ply) && ply < (findings?.outlooks.length ?? 0);

/**
 * Whose move it is, and where it must go.
 * @param {Scene} scene
 */
function turnIn({ position, sides }) {
  const where = whereToPlay(position, layOut(position));
  return `${t("analysis.to_move", { mark: sides[moverAt(position, position.ply)] })} ${where}`.trim();
}

/** @param {Scene} scene */
const waiting = ({ engine }) => t(`analysis.engine.${engine}`);

/** @param {Verdict} verdict */
function nameMove({ cell, fault, before }) {
  if (fault) return t(`analysis.verdict.${fault}`, { cell });
  return cell === before.best
    ? t("analysis.verdict.best", { cell })
    : t("analysis.verdict.sound", { cell });
}

/**
 * @param {Scene} scene
 * @param {Outlook} outlook
 * @param {Step[]} steps
 * @returns {Insight}
 */
function onPosition({ sides }, outlook, steps) {
  const { turn, best } = outlook;
  const detail = best ? t("analysis.best", { mark: sides[turn], best }) : t("analysis.over");
  /** @type {Insight["highlights"]} */
  const highlights = best ? { [best]: "good" } : {};
  return {
    headline: standingOf(outlook, sides),
    detail,
    steps,
    outlook,
    hinting: true,
    highlights,
  };
}

/**
 * @param {Scene} scene
 * @param {Verdict} verdict
 * @param {Step[]} steps
 * @returns {Insight}
 */
function onFault({ sides }, verdict, steps) {
  const { cell, fault, before, after } = verdict;
  return {
    headline: nameMove(verdict),
    detail: explain(verdict, sides),
    steps: ["practise", ...steps],
    outlook: after,
    fault,
    highlights: { [cell]: "bad", [`${before.best}`]: "good" },
  };
}

/**
 * @param {Scene} scene
 * @returns {Insight}
 */
function advise(scene) {
  const { position, fork, findings } = scene;
  const { ply } = position;
  const hasNext = findings && nextFault(findings.verdicts, ply) !== null;
  /** @type {Step[]} */
  const steps = fork !== null ? ["return"] : hasNext ? ["next"] : [];
  if (findings && isReviewed(scene)) {
    const verdict = findings.verdicts[ply - 1];
    return verdict?.fault
      ? onFault(scene, verdict, steps)
      : onPosition(scene, findings.outlooks[ply], steps);
  }
  const outlook = (scene.engine !== "off" || position.result) && scene.outlookAt(ply);
  if (outlook) return onPosition(scene, outlook, steps);
  return { headline: waiting(scene), detail: turnIn(scene), steps };
}

/**
 * Judges the visitor's last try, and gives no move away.
 * @param {Scene} scene
 * @param {Practice} practice
 * @returns {Insight}
 */
function coach(scene, { side, from }) {
  const { position, outlookAt, sides } = scene;
  const { ply, moves } = position;
  const isAnswered = moverAt(position, ply) === side;
  const tried = ply - (isAnswered ? 2 : 1);
  if (tried < from) {
    const detail = `${turnIn(scene)} ${t("analysis.practice.answer")}`;
    return {
      headline: t("analysis.practice.task"),
      detail,
      steps: ["return"],
      outlook: outlookAt(ply),
    };
  }
  /** @type {Step[]} */
  const steps = ["again", "return"];
  const ending = position.result && outlookAt(ply);
  if (ending) return onPosition(scene, ending, steps);
  const verdict = judge(moves[tried], outlookAt(tried), outlookAt(tried + 1));
  if (!verdict) return { headline: waiting(scene), detail: "", steps };
  const { fault, after: outlook } = verdict;
  const standing = standingOf(outlook, sides);
  return {
    headline: nameMove(verdict),
    detail: isAnswered
      ? t("analysis.practice.answered", {
          standing,
          mark: sides[other(side)],
          cell: moves.at(-1),
        })
      : t("analysis.practice.tried", { standing }),
    steps,
    outlook,
    fault,
  };
}

/**
 * @param {Scene} scene
 * @returns {Insight}
 */
export function insightInto(scene) {
  const { practice, armed, failure } = scene;
  if (failure) return { headline: t("analysis.failed"), detail: failure, steps: ["retry"] };
  const insight = practice ? coach(scene, practice) : advise(scene);
  return armed ? { ...insight, detail: t("analysis.armed", { cell: armed }) } : insight;
}
