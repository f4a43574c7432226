/**
 * /puzzles/{id} is one puzzle. /puzzles finds one, by `mode` and `level`: with no query, the daily
 * one. The address always comes to name the puzzle on show, and its entry in the history holds the
 * try, so that Back and a reload keep both.
 */

import { find, findAs } from "../../lib/dom.js";
import { onPress, settle } from "../../lib/guard.js";
import { modeTitle } from "../../model/modes.js";
import { kindOf } from "../../model/puzzles/wording.js";
import { codeOf } from "../../net/http.js";
import { getDailyPuzzle, getNextPuzzle, getPuzzle, getPuzzleModes } from "../../net/puzzles.js";
import { currentPlayer, loadSession, watchPlayer } from "../../net/session.js";
import { loadInto, toastError } from "../../views/messages.js";
import { setTitle, startShell } from "../../views/shell.js";
import { Panel } from "./panel.js";
import { Solving } from "./solving.js";

/** The ratings to aim at. The server would give a newcomer a puzzle of any difficulty. */
const EASY_RATING = 700;
const NEWCOMER_RATING = 1100;

const root = find(document, ".puzzle");
const modeMenu = findAs(root, "[name=mode]", HTMLSelectElement);
const levelMenu = findAs(root, "[name=level]", HTMLSelectElement);
const next = find(root, "#next");
const panel = new Panel(root);

/** @type {Solving | undefined} */
let solving;
/** Puzzles can arrive out of order, and only the one that was asked for last is wanted. */
let lastAsked = 0;
let shownLevel = "";

/**
 * @param {string | null} mode
 * @param {string | null} level
 */
async function findPuzzle(mode, level) {
  if (level === "daily") return getDailyPuzzle(mode);
  const { player } = await loadSession();
  const usual = player ? null : NEWCOMER_RATING;
  return getNextPuzzle(mode, level === "easy" ? EASY_RATING : usual, solving?.puzzle.id);
}

function resetMenus() {
  modeMenu.value = solving?.puzzle.mode ?? "";
  levelMenu.value = shownLevel;
}

/**
 * An answer can come after its puzzle was left, and Safari limits how often an entry is replaced.
 * @param {Solving} visit
 */
function keepBookmark(visit) {
  const isShown = visit === solving && location.pathname.endsWith(visit.puzzle.id);
  if (isShown && JSON.stringify(visit.bookmark) !== JSON.stringify(history.state))
    history.replaceState(visit.bookmark, "");
}

/**
 * @param {Promise<Puzzle>} coming
 * @param {string | null} level
 * @param {"pushState" | "replaceState"} entry
 */
async function open(coming, level, entry) {
  const number = ++lastAsked;
  const puzzle = await coming;
  if (number !== lastAsked) return;
  const bookmark = entry === "replaceState" ? history.state : null;
  history[entry](bookmark, "", `/puzzles/${puzzle.id}${level === "easy" ? "?level=easy" : ""}`);
  setTitle(kindOf(puzzle));
  shownLevel = level === "easy" ? level : puzzle.date && level !== "" ? "daily" : "";
  const visit = new Solving(puzzle, solving?.state.value.progress?.solver);
  solving = visit;
  resetMenus();
  panel.show(visit);
  visit.follow(currentPlayer());
  if (bookmark) await visit.resume(bookmark);
  visit.state.watch(() => keepBookmark(visit));
}

function openAddress() {
  const id = location.pathname.split("/")[2];
  const query = new URLSearchParams(location.search);
  const level = query.get("level") ?? (id || query.has("mode") ? null : "daily");
  return open(id ? getPuzzle(id) : findPuzzle(query.get("mode"), level), level, "replaceState");
}

/** @param {string} level */
async function openAnother(level) {
  try {
    await open(findPuzzle(modeMenu.value, level), level, "pushState");
    settle(next);
    scrollTo(0, 0);
  } catch (error) {
    resetMenus();
    toastError(error);
  }
}

async function start() {
  try {
    const [modes] = await Promise.all([getPuzzleModes(), openAddress()]);
    const shown = solving?.puzzle.mode;
    modeMenu.replaceChildren(
      ...modes.map((mode) => new Option(modeTitle(mode), mode, false, mode === shown)),
    );
  } catch (error) {
    if (!["not_found", "bad_mode"].includes(codeOf(error))) throw error;
    root.remove();
    find(document, "#missing").hidden = false;
  }
}

startShell();
find(document, 'nav [href="/puzzles"]').setAttribute("aria-current", "page");
loadInto(root, start);
watchPlayer((player) => solving?.follow(player));
addEventListener("popstate", () => loadInto(root, openAddress));
find(root, ".run").addEventListener("change", () => openAnother(levelMenu.value));
onPress(next, () => openAnother(levelMenu.value === "easy" ? "easy" : ""));
