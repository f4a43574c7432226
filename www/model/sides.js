/** What to call the two sides, so that the words match what the board shows. */

import { t } from "../lib/words.js";
import { piecesFor } from "./pieces.js";

/** @typedef {Record<Mark, string>} Sides */

/**
 * @param {import("./pieces.js").Board & {first: Mark}} position
 * @param {string} choice of pieces, as in the settings
 * @returns {Sides}
 */
export function namesOfSides(position, choice) {
  if (piecesFor(position, choice) !== "stones") return { x: "X", o: "O" };
  const [black, white] = [t("analysis.black"), t("analysis.white")];
  return position.first === "x" ? { x: black, o: white } : { x: white, o: black };
}
