/** /learn: a lesson of a few moves, each of which the server checks. */

import { fill, find, findAs } from "../lib/dom.js";
import { REFUSALS } from "../model/commentary.js";
import { LESSON } from "../model/lesson.js";
import { gameLink } from "../model/links.js";
import { createGame, getPosition } from "../net/games.js";
import { codeOf, messageOf } from "../net/http.js";
import { Board } from "../views/board.js";
import { announce, loadInto, toastError } from "../views/messages.js";
import { startShell } from "../views/shell.js";

const play = find(document, ".play");
const board = new Board(find(play, ".board"), {
  onPlay: attempt,
  onArm: (cell) => say(cell ? `Tap ${cell} again to play it.` : ""),
});

/** @type {{index: number, start: Position, done: boolean}} */
let current;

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
}

/** @param {number} index */
async function begin(index) {
  const { title, task, moves } = LESSON[index];
  const start = await getPosition({ mode: "ultimate", first: "x", moves: moves.split(" ") });
  const byKeyboard = play.querySelector(":focus-visible");
  enter({ index, start, done: false });
  fill(play, { h2: title, ".task": task, ".count": `${index + 1} of ${LESSON.length}` });
  board.show(start, { playable: true });
  say("");
  announce(`${title}. ${task}`);
  if (byKeyboard) board.focus();
}

/** @param {Cell} cell */
async function attempt(cell) {
  const tried = current;
  if (tried.done) return;
  const { start, index } = tried;
  try {
    const after = await getPosition({ ...start, moves: [...start.moves, cell] });
    if (current !== tried) return;
    if (!LESSON[index].isDone(start, after)) return say(LESSON[index].miss, "bad");
    enter({ ...tried, done: true });
    board.show(after);
    say(LESSON[index].praise, "good");
    if (play.querySelector(":focus-visible")) find(play, ".primary:not([hidden])").focus();
  } catch (error) {
    say(REFUSALS[codeOf(error)] ?? messageOf(error), "bad");
  }
}

function showHint() {
  const { hint } = LESSON[current.index];
  board.show(current.start, { playable: true, highlights: { [hint]: "good" } });
  say(`Try ${hint}.`);
}

async function playBot() {
  const { id } = await createGame({ mode: "ultimate", opponent: "bot", level: 1 });
  location.assign(gameLink(id));
}

startShell();
loadInto(play, () => begin(0));
find(play, "#back").onclick = () => begin(current.index - 1).catch(toastError);
find(play, "#next").onclick = () => begin(current.index + 1).catch(toastError);
find(play, "#hint").onclick = showHint;
find(play, "#play").onclick = () => playBot().catch(toastError);
