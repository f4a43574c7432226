/** One visit to one puzzle: the tries, the help, and looking at a line once a try has ended. */

import { Store } from "../../lib/store.js";
import { sleep } from "../../lib/time.js";
import { t } from "../../lib/words.js";
import {
  endingSentences,
  feedbackOn,
  feedbackOnReturn,
  themeSentences,
} from "../../model/puzzles/wording.js";
import { refusalText } from "../../model/refusal.js";
import { getAnalysis } from "../../net/games.js";
import { ApiError, messageOf } from "../../net/http.js";
import { PositionCache } from "../../net/positions.js";
import { askForHint, askForSolution, getProgress, sendAttempt } from "../../net/puzzles.js";

/** Long enough to see one's own move before the answer, and to outlast a double tap. */
const REPLY_PAUSE_MS = 450;
const DEFENCE_MS = 200;

/**
 * @import { Feedback, Sign } from "../../model/puzzles/wording.js"
 * @typedef {object} State
 * @property {"solving" | "solved" | "failed" | "revealed"} phase
 * @property {Position} position the one on the board
 * @property {Cell[]} line the plies since the puzzle's position, which may go on past the board's
 * @property {Cell | null} pending a move that is being judged
 * @property {import("../../views/drawing.js").Highlights} highlights
 * @property {Feedback} feedback
 * @property {Sign[]} signs
 * @property {PuzzleProgress | null} progress
 * @property {boolean} wasRated on this visit
 *
 * @typedef {object} Bookmark what it takes to go on with a visit after a reload
 * @property {Cell[]} plies
 * @property {Sign[]} signs
 * @property {boolean} wasSolved
 */

const positions = new PositionCache();

/**
 * The number of the move in the whole game would mean nothing here.
 * @param {unknown} error
 */
const causeOf = (error) =>
  error instanceof ApiError
    ? refusalText(error.code, { ...error.params, move: 0 })
    : messageOf(error);

export class Solving {
  /** @type {Cell[]} the plies of the latest try that were right */
  #sound = [];
  /** The first solution is the result to share, and playing it again adds no signs. */
  #wasSolved = false;
  /** @type {Promise<void>} */
  #tasks = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Puzzle} puzzle
   * @param {Solver} [solver] the record to show until `follow` has read it again
   */
  constructor(puzzle, solver) {
    const progress = solver ? { solver, first_try: null } : null;
    this.puzzle = puzzle;
    /** @type {State} */
    const state = { ...this.#start(), signs: [], progress, wasRated: false };
    this.state = new Store(state);
  }

  /** How many plies of the line are on the board. */
  get at() {
    return this.state.value.position.ply - this.puzzle.ply;
  }

  /** A failed try can be played on. */
  get isPlayable() {
    const { phase, position, pending } = this.state.value;
    return ["solving", "failed"].includes(phase) && position.turn === this.puzzle.turn && !pending;
  }

  /** @returns {Bookmark} */
  get bookmark() {
    return { plies: this.#sound, signs: this.state.value.signs, wasSolved: this.#wasSolved };
  }

  /**
   * Goes back to the last move that was right.
   * @param {Bookmark} bookmark
   */
  resume({ plies, signs, wasSolved }) {
    this.#wasSolved = wasSolved;
    this.#change({ signs });
    if (plies.length === 0) return;
    return this.#run(async () => {
      const position = await this.#positionAfter(plies);
      const feedback = feedbackOnReturn(this.puzzle, plies);
      const phase = position.result ? "solved" : "solving";
      this.#sound = plies;
      this.#change({ phase, position, line: plies, feedback });
    });
  }

  /** @param {Cell} cell */
  play(cell) {
    if (this.#waiting > 0 || !this.isPlayable) return;
    this.#run(() => (this.state.value.phase === "solving" ? this.#try(cell) : this.#playOn(cell)));
  }

  hint() {
    return this.#run(async () => {
      if (this.state.value.phase !== "solving") return;
      const { move, theme } = this.#note(await askForHint(this.puzzle, this.#sound));
      const feedback = { sentences: [t("puzzles.hint", { move }), ...themeSentences(theme)] };
      this.#change({ highlights: { [move]: "good" }, feedback }, "help");
    });
  }

  reveal() {
    return this.#run(async () => {
      if (!["solving", "failed"].includes(this.state.value.phase)) return;
      const { line: rest } = this.#note(await askForSolution(this.puzzle, this.#sound));
      const line = [...this.#sound, ...rest];
      const position = await this.#positionAfter([...this.#sound, rest[0]]);
      const feedback = { sentences: [t("puzzles.solution", { line: rest.join(" ") })] };
      const highlights = { [rest[0]]: /** @type {const} */ ("good") };
      this.#change({ phase: "revealed", line, position, highlights, feedback }, "help");
    });
  }

  /** After a failure it goes back to the move that failed, and otherwise to the start. */
  again() {
    return this.#run(async () => {
      if (this.state.value.phase !== "failed") this.#sound = [];
      const position = await this.#positionAfter(this.#sound);
      this.#change({ ...this.#start(), position, line: this.#sound });
    });
  }

  /** @param {1 | -1} step */
  step(step) {
    return this.#run(async () => {
      const { phase, line } = this.state.value;
      const to = this.at + step;
      if (phase === "solving" || to < 0 || to > line.length) return;
      this.#change({ position: await this.#positionAfter(line.slice(0, to)), highlights: {} });
    });
  }

  /**
   * Reads how a player stands, unless the answer to a move says so first.
   * @param {Player | null} player
   */
  async follow(player) {
    const before = this.state.value.progress;
    const progress = player && (await getProgress(this.puzzle, player).catch(() => null));
    if (this.state.value.progress === before) this.#change({ progress });
  }

  /** @returns {Omit<State, "signs" | "progress" | "wasRated">} */
  #start() {
    return {
      phase: "solving",
      position: this.puzzle,
      line: [],
      pending: null,
      highlights: {},
      feedback: { sentences: [] },
    };
  }

  /**
   * @param {Partial<State>} changes
   * @param {Sign} [sign] of what the solver has just done
   */
  #change(changes, sign) {
    const signs = changes.signs ?? this.state.value.signs;
    const isNews = sign && !this.#wasSolved && (sign !== "help" || signs.at(-1) !== "help");
    this.#wasSolved ||= changes.phase === "solved";
    this.state.set({ ...this.state.value, ...changes, signs: isNews ? [...signs, sign] : signs });
  }

  /**
   * Takes the caller's record from any of the server's answers.
   * @template {Pick<Attempt, "rated" | "progress">} Answer
   * @param {Answer} answer
   */
  #note(answer) {
    const wasRated = answer.rated || this.state.value.wasRated;
    this.#change({ progress: answer.progress, wasRated });
    return answer;
  }

  /**
   * Tasks run one at a time, in the order asked for. One that fails leaves the board as it was.
   * @param {() => Promise<void>} task
   */
  #run(task) {
    this.#waiting++;
    this.#tasks = this.#tasks.then(async () => {
      const { position } = this.state.value;
      try {
        await task();
      } catch (error) {
        this.#change({ position, pending: null, feedback: { sentences: [causeOf(error)] } });
      } finally {
        this.#waiting--;
      }
    });
    return this.#tasks;
  }

  /** @param {Cell[]} plies */
  #positionAfter(plies) {
    return positions.at({ ...this.puzzle, moves: [...this.puzzle.moves, ...plies] });
  }

  /**
   * Shows the solver's move, and gives the position that follows it.
   * @param {Cell[]} plies
   */
  async #place(plies) {
    const cell = plies[plies.length - 1];
    this.#change({ pending: this.state.value.position.legal.includes(cell) ? cell : null });
    const position = await this.#positionAfter(plies);
    this.#change({ position, pending: null, highlights: {} });
    return position;
  }

  /** @param {Cell} cell */
  async #try(cell) {
    const plies = [...this.#sound, cell];
    const placed = await this.#place(plies);
    const [verdict] = await Promise.all([
      sendAttempt(this.puzzle, plies),
      sleep(placed.result ? 0 : REPLY_PAUSE_MS),
    ]);
    const { status, slower, reply, refutation, position } = this.#note(verdict);
    const feedback = feedbackOn(cell, verdict);

    if (slower) return this.#change({ feedback, position }, "slower");
    if (status === "failed") {
      const line = [...plies, ...(refutation ?? [])];
      const answered = await this.#positionAfter(line.slice(0, plies.length + 1));
      const highlights = { [cell]: /** @type {const} */ ("bad") };
      const failed = { feedback, line, highlights, position: answered };
      return this.#change({ ...failed, phase: "failed" }, "wrong");
    }
    this.#sound = reply ? [...plies, reply] : plies;
    const phase = status === "solved" ? "solved" : "solving";
    this.#change({ feedback, phase, position, line: this.#sound }, "right");
  }

  /**
   * The refutation answers while the solver follows it, and the engine once they leave it.
   * @param {Cell} cell
   */
  async #playOn(cell) {
    const { at, puzzle } = this;
    const known = this.state.value.line;
    const line = known[at] === cell ? [...known] : [...known.slice(0, at), cell];
    let position = await this.#place(line.slice(0, at + 1));
    const sentences = [];
    if (!position.result) {
      const [reply] = await Promise.all([
        line[at + 1] ?? getAnalysis(position, DEFENCE_MS).then(({ best }) => best),
        sleep(REPLY_PAUSE_MS),
      ]);
      line[at + 1] = reply;
      position = await this.#positionAfter(line.slice(0, at + 2));
      sentences.push(t("puzzles.answered", { reply }));
    }
    sentences.push(...endingSentences(puzzle, position));
    this.#change({ line, position, feedback: { sentences } });
  }
}
