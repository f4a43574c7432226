/** What the analysis board says and offers, given all that it knows. */

import { joinSentences, t } from "../../lib/words.js";
import { layOut } from "../layout.js";
import { moverAt, other, whereToPlay } from "../position.js";
import { adviceIn } from "./candidates.js";
import { explain, nextFault } from "./findings.js";
import { standingOf } from "./verdict.js";

/**
 * @import { Findings, Verdict } from "./findings.js"
 * @import { Fault, Outlook } from "./verdict.js"
 * @import { Sides } from "../sides.js"
 * @typedef {"practise" | "again" | "reveal" | "next" | "return" | "retry"} Step a button of the panel
 *
 * @typedef {object} Practice looking for a move that is better than a faulty one, and playing on
 * @property {number} from the ply before that move
 * @property {Verdict} played
 * @property {boolean} revealed whether the better move is shown
 *
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Sides} sides
 * @property {number | null} fork the ply at which the moves leave the main line
 * @property {Findings | null} findings
 * @property {Mark | null} reader the side whose mistakes matter to the visitor, or null for both
 * @property {Practice | null} practice
 * @property {Verdict} [tried] the move played in practice, once the server has judged it
 * @property {(ply: number) => Outlook | undefined} outlookAt on the way to the position
 * @property {"on" | "off" | "busy" | "offline"} engine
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
 * @property {{cell: Cell, mark: Mark}} [suggestion] a move to play in place of the last one
 */

/**
 * Whether a review speaks for the position, or soon will, so that the engine need not be asked.
 * @param {Scene} scene
 */
export const isReviewed = ({ position: { ply }, fork, findings, practice }) =>
  Boolean(findings) && (practice ? ply === practice.from : ply <= (fork ?? ply));

/**
 * The ply before the mistake that "Next mistake" goes to, or null if there is no other.
 * @param {Scene} scene
 */
export function nextMistake({ position, findings, reader, practice }) {
  const next = findings && nextFault(findings, reader, practice ? practice.from + 1 : position.ply);
  return next === practice?.from ? null : next;
}

/**
 * @param {Scene} scene
 * @returns {Step[]}
 */
const onward = (scene) => (nextMistake(scene) === null ? [] : ["next"]);

/**
 * Whose move it is, and where it must go.
 * @param {Scene} scene
 */
function turnIn({ position, sides }) {
  const where = whereToPlay(position, layOut(position));
  const mark = sides[moverAt(position, position.ply)];
  return joinSentences([t("analysis.to_move", { mark }), where]);
}

/** @param {Scene} scene */
function waiting({ engine }) {
  if (engine === "offline") return t("analysis.review.offline");
  return t(`analysis.engine.${engine === "busy" ? "delayed" : engine}`);
}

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
  const detail = best ? adviceIn(outlook, sides[turn]) : t("analysis.over");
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
  const { mover, cell, fault, before, after } = verdict;
  const best = `${before.best}`;
  return {
    headline: nameMove(verdict),
    detail: explain(verdict, sides),
    steps: ["practise", ...steps],
    outlook: after,
    fault,
    highlights: { [cell]: "bad", [best]: "good" },
    suggestion: { cell: best, mark: mover },
  };
}

/**
 * @param {Scene} scene
 * @returns {Insight}
 */
function advise(scene) {
  const { position, fork, findings } = scene;
  const { ply } = position;
  /** @type {Step[]} */
  const steps = fork !== null ? ["return"] : onward(scene);
  if (findings && isReviewed(scene)) {
    const verdict = findings.verdicts[ply - 1];
    if (verdict?.fault) return onFault(scene, verdict, steps);
    const known = findings.outlooks[ply] ?? scene.outlookAt(ply);
    if (known) return onPosition(scene, known, steps);
    return { headline: t("analysis.review.pending"), detail: turnIn(scene), steps };
  }
  const outlook = (scene.engine !== "off" || position.result) && scene.outlookAt(ply);
  if (outlook) return onPosition(scene, outlook, steps);
  return { headline: waiting(scene), detail: turnIn(scene), steps };
}

/**
 * The position before a faulty move. It gives the better move away only when asked.
 * @param {Scene} scene
 * @param {Practice} practice
 * @returns {Insight}
 */
function setTask(scene, { played, revealed }) {
  const { mover, cell, fault, before: outlook } = played;
  if (revealed) {
    return {
      headline: t("analysis.practice.solution", { best: outlook.best }),
      detail: t("analysis.practice.tried", { standing: standingOf(outlook, scene.sides) }),
      steps: [...onward(scene), "return"],
      outlook,
      highlights: { [cell]: "bad", [`${outlook.best}`]: "good" },
    };
  }
  return {
    headline: t("analysis.practice.task"),
    detail: t(`analysis.practice.played.${fault}`, { mark: scene.sides[mover], cell }),
    steps: ["reveal", "return"],
    outlook,
    highlights: { [cell]: "bad" },
  };
}

/**
 * Says how the visitor's try was judged, and then how the play against the engine stands.
 * @param {Scene} scene
 * @param {Practice} practice
 * @returns {Insight}
 */
function coach(scene, practice) {
  const { position, outlookAt, sides, tried } = scene;
  const { ply, moves } = position;
  const { from, played } = practice;
  if (ply === from) return setTask(scene, practice);
  if (!tried) return { headline: waiting(scene), detail: "", steps: ["return"] };

  /** @type {Step[]} */
  const steps = tried.fault ? ["again", "reveal"] : [...onward(scene), "return"];
  const isFirstTry = ply <= from + 2;
  const outlook = isFirstTry && !position.result ? tried.after : outlookAt(ply);
  if (!outlook) return { headline: waiting(scene), detail: "", steps };
  const standing = standingOf(outlook, sides);
  const answer = { mark: sides[other(played.mover)], cell: moves.at(-1) };
  const isAnswered = moverAt(position, ply) === played.mover;
  if (!isFirstTry) {
    const detail = isAnswered ? t("analysis.practice.answer", answer) : "";
    return { headline: standing, detail, steps, outlook };
  }
  return {
    headline: nameMove(tried),
    detail: isAnswered
      ? t("analysis.practice.answered", { standing, ...answer })
      : t("analysis.practice.tried", { standing }),
    steps,
    outlook,
    fault: tried.fault,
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
