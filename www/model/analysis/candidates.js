/** The engine's best few moves: how many to ask for, and what to call their values. */

import { language, t } from "../../lib/words.js";

const USUAL_COUNT = 5;
/** On a board this small, every cell gets its value. */
const FEW_CELLS = 9;
/** An estimate never rounds to a figure that looks certain. */
const MOST_POINTS = 99;

const POINTS = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });

/** @param {Pick<Shape, "family" | "width" | "height">} shape */
export function candidateCount({ family, width, height }) {
  if (family === "gravity") return width;
  return width * height <= FEW_CELLS ? FEW_CELLS : USUAL_COUNT;
}

/**
 * A value in hundredths, with its sign.
 * @param {number} value
 */
export const pointsOf = (value) =>
  POINTS.format(Math.max(-MOST_POINTS, Math.min(MOST_POINTS, Math.round(100 * value))));

/**
 * The length of a win as players count it, in one side's moves.
 * @param {number} plies
 */
const movesIn = (plies) => Math.ceil(plies / 2);

/**
 * "wins in 4" or "+18". The short form, "W4", fits a small cell.
 * @param {Candidate} candidate
 * @param {"long" | "short"} form
 */
export function worthOf({ value, proven, plies }, form = "long") {
  if (!proven) return pointsOf(value);
  return plies
    ? t(`analysis.length.${form}.${proven}`, { count: movesIn(plies) })
    : t(`analysis.worth.${form}.${proven}`);
}

/**
 * Whether no longer search could say more: all is proven, and every win and loss has its length.
 * @param {Analysis} analysis
 */
export const isSettled = ({ proven, lines = [] }) =>
  proven !== null && lines.every((line) => line.proven === "draw" || line.plies !== null);

/**
 * The best move in a sentence, with the length of its win or loss where that is known.
 * @param {Analysis} analysis
 * @param {string} mark the name of the side to move
 */
export function adviceIn({ best, proven, lines }, mark) {
  const plies = lines?.[0].plies;
  return plies
    ? t(`analysis.best_with_length.${proven}`, { mark, best, count: movesIn(plies) })
    : t("analysis.best", { mark, best });
}
