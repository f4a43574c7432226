/** /learn: a lesson of a few moves, each of which the server checks. */

import { fill, find, findAs } from "../lib/dom.js";
import { leaveFor, onPress } from "../lib/guard.js";
import { t } from "../lib/words.js";
import { LESSON } from "../model/lesson.js";
import { gameLink } from "../model/links.js";
import { createGame, getPosition } from "../net/games.js";
import { messageOf } from "../net/http.js";
import { Board } from "../views/board.js";
import { announce, loadInto, toastError } from "../views/messages.js";
import { startShell } from "../views/shell.js";

const play = find(document, ".play");
const board = new Board(find(play, ".board"), {
  onPlay: attempt,
  onArm: (cell) => say(cell ? t("learn.armed", { cell }) : ""),
});

/** @type {{index: number, start: Position, done: boolean}} */
let current;

/** The address ends in #STEP, so that Back and a reload keep the pupil's place. */
function stepInAddress() {
  const step = Number(location.hash.slice(1) || 1);
  return LESSON[step - 1] ? step - 1 : (current?.index ?? 0);
}

/** @param {number} index */
function goTo(index) {
  history.pushState(null, "", `#${index + 1}`);
  begin(index).catch(toastError);
}

/**
 * @param {string} text
 * @param {"good" | "bad" | ""} tone
 */
function say(text, tone = "") {
  Object.assign(find(play, ".feedback"), { textContent: text, className: `feedback ${tone}` });
  announce(text);
}

/** @param {typeof current} state */
function enter(state) {
  current = state;
  const { index, done } = state;
  const isLast = index === LESSON.length - 1;
  const progress = findAs(play, "progress", HTMLProgressElement);
  Object.assign(progress, { max: LESSON.length, value: index + Number(done) });
  find(play, "#back").hidden = index === 0;
  find(play, "#hint").hidden = done;
  find(play, "#next").hidden = !done || isLast;
  find(play, "#play").hidden = !done || !isLast;
  find(play, "#puzzles").hidden = !done || !isLast;
}

/** @param {number} index */
async function begin(index) {
  const { name, moves } = LESSON[index];
  const [title, task] = [t(`learn.steps.${name}.title`), t(`learn.steps.${name}.task`)];
  const start = await getPosition({ mode: "ultimate", first: "x", moves: moves.split(" ") });
  if (current && stepInAddress() !== index) return;
  const byKeyboard = play.querySelector(":focus-visible");
  enter({ index, start, done: false });
  fill(play, {
    h2: title,
    ".task": task,
    ".count": t("learn.count", { step: index + 1, steps: LESSON.length }),
  });
  board.show(start, { playable: true });
  say("");
  announce(t("learn.spoken", { title, task }));
  if (byKeyboard) board.focus();
  if (history.state?.solution) await attempt(history.state.solution);
}

/** @param {Cell} cell */
async function attempt(cell) {
  const tried = current;
  if (tried.done) return;
  const { start, index } = tried;
  const { name, isDone } = LESSON[index];
  try {
    const after = await getPosition({ ...start, moves: [...start.moves, cell] });
    if (current !== tried) return;
    if (!isDone(start, after)) return say(t(`learn.steps.${name}.miss`), "bad");
    history.replaceState({ solution: cell }, "");
    enter({ ...tried, done: true });
    board.show(after);
    say(t(`learn.steps.${name}.praise`), "good");
    if (play.querySelector(":focus-visible")) find(play, ".primary:not([hidden])").focus();
  } catch (error) {
    say(messageOf(error), "bad");
  }
}

function showHint() {
  const { hint } = LESSON[current.index];
  board.show(current.start, { playable: true, highlights: { [hint]: "good" } });
  say(t("learn.try", { cell: hint }));
}

async function playBot() {
  const { id } = await createGame({ mode: "ultimate", opponent: "bot", level: 1 });
  await leaveFor(gameLink(id));
}

startShell();
loadInto(play, () => begin(stepInAddress()));
addEventListener("popstate", () => {
  if (stepInAddress() !== current?.index) begin(stepInAddress()).catch(toastError);
});
find(play, "#back").onclick = () => goTo(current.index - 1);
find(play, "#next").onclick = () => goTo(current.index + 1);
find(play, "#hint").onclick = showHint;
onPress(find(play, "#play"), () => playBot().catch(toastError));
