/** Reading a position that the server sent. Nothing here decides what is legal or who has won. */

import { comma, t } from "../lib/words.js";

/** @import { Layout, Panel, Spot } from "./layout.js" */

/** @type {readonly Mark[]} */
export const MARKS = ["x", "o"];

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export const other = (mark) => (mark === "x" ? "o" : "x");

/**
 * Who makes the move that follows `ply` others.
 * @param {Pick<MoveSequence, "first">} sequence
 * @param {number} ply
 */
export const moverAt = ({ first }, ply) => (ply % 2 === 0 ? first : other(first));

/**
 * @param {Position} position
 * @param {Spot} spot
 */
export const markAt = ({ board }, { row, column }) =>
  MARKS.find((mark) => mark === board[row][column]) ?? null;

/**
 * How one of Ultimate's small boards was closed, or null while it is open.
 * @param {Position} position
 * @param {Panel} panel
 * @returns {Mark | "drawn" | null}
 */
export function panelOutcome({ boards }, { index }) {
  const sign = boards?.join("")[index];
  return sign === "=" ? "drawn" : (MARKS.find((mark) => mark === sign) ?? null);
}

/**
 * Ultimate's small boards that hold a legal move.
 * @param {Position} position
 * @param {Layout} layout
 */
export const panelsInPlay = ({ boards, legal }, layout) =>
  boards ? [...new Set(legal.map((cell) => layout.spot(cell).panel))] : [];

/** @param {Panel} panel */
export const panelName = ({ index }) => t(`board.small.${index}`);

/**
 * The legal move that a tap on `cell` means, if any. Under gravity the whole column is a target.
 * @param {Position} position
 * @param {Cell} cell
 */
export const moveFor = ({ family, legal }, cell) =>
  legal.find((move) => (family === "gravity" ? move[0] === cell[0] : move === cell)) ?? null;

/**
 * Where the side to move has to play, in a sentence, or nothing if the game has no such rule.
 * @param {Position} position
 * @param {Layout} layout
 */
export function whereToPlay(position, layout) {
  const [panel, another] = panelsInPlay(position, layout);
  if (!panel) return "";
  return another ? t("board.play_anywhere") : t("board.play_in", { board: panelName(panel) });
}

/**
 * Why renju forbids a cell, in a sentence, or nothing if it does not.
 * @param {Position} position
 * @param {Cell} cell
 */
export const foulAt = ({ fouls }, cell) =>
  fouls?.[cell] ? t(`board.foul.${fouls[cell]}`, { cell }) : "";

/**
 * What a screen reader calls a cell: a list of facts about it.
 * @param {Position} position
 * @param {Layout} layout
 * @param {Spot} spot
 * @param {string} [remark] one more, such as the engine's value
 */
export function spokenName(position, layout, spot, remark) {
  const { cell, panel } = spot;
  const [layer, inLayer] = cell.split(":");
  const mark = markAt(position, spot);
  const move = moveFor(position, cell);
  const sent = position.sends?.[cell];
  const outcome = panelOutcome(position, panel);
  const facts = [
    inLayer ? t("board.cell.layered", { layer, cell: inLayer }) : cell,
    mark?.toUpperCase() ?? t("board.cell.empty"),
    position.moves.at(-1) === cell && t("board.cell.last"),
    mark && position.fading?.[mark] === cell && t("board.cell.fading"),
    move && move !== cell && t("board.cell.drops", { cell: move }),
    position.boards && panelName(panel),
    outcome === "drawn" && t("board.cell.drawn"),
    outcome && outcome !== "drawn" && t("board.cell.won", { mark: outcome.toUpperCase() }),
    sent && t("board.cell.sends", { board: panelName(layout.spot(sent).panel) }),
    sent === null && t("board.cell.frees"),
    foulAt(position, cell),
    remark,
  ];
  return facts.filter(Boolean).join(comma);
}

/**
 * How to win, and what is special about the game, in a line.
 * @param {Pick<Shape, "family" | "rule" | "connect">} shape
 */
export const goal = ({ family, rule, connect }) => t(`board.goal.${rule ?? family}`, { connect });
