/** Draws a visit to a puzzle: the board, the words and the buttons. Markup: puzzles.html. */

import { fill, find } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { settings } from "../../lib/settings.js";
import { joinSentences, t } from "../../lib/words.js";
import { layOut } from "../../model/layout.js";
import { analysisLink } from "../../model/links.js";
import { goal, whereToPlay } from "../../model/position.js";
import { kindOf, resultToShare, taskOf } from "../../model/puzzles/wording.js";
import { Board } from "../../views/board.js";
import { offerLink } from "../../views/copy-link.js";
import { announce } from "../../views/messages.js";
import { showSolver } from "../../views/puzzles/record.js";

/** @import { Solving, State } from "./solving.js" */

export class Panel {
  #root;
  #board;
  /** @type {Solving | undefined} */
  #solving;
  /** @type {State | undefined} */
  #shown;
  /** @type {Cell | null} the move that waits for its second tap */
  #armed = null;
  #unwatch = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#board = new Board(find(root, ".board"), {
      onPlay: (cell) => this.#solving?.play(cell),
      onArm: (cell) => {
        this.#armed = cell;
        if (cell) announce(t("puzzles.armed", { cell }));
        this.#showWords();
      },
    });
    onPress(find(root, "#hint"), async () => this.#solving?.hint());
    onPress(find(root, "#solution"), async () => this.#solving?.reveal());
    onPress(find(root, "#again"), async () => this.#solving?.again());
    find(root, "#back").onclick = () => this.#solving?.step(-1);
    find(root, "#forward").onclick = () => this.#solving?.step(1);
    settings.watch(() => this.#showWords());
  }

  /** @param {Solving} solving */
  show(solving) {
    this.#unwatch();
    this.#solving = solving;
    this.#shown = undefined;
    this.#unwatch = solving.state.watch((state) => this.#update(solving, state));
  }

  /**
   * @param {Solving} solving
   * @param {State} state
   */
  #update(solving, state) {
    const before = this.#shown;
    const { phase, position, pending, highlights } = state;
    const focused = this.#root.querySelector(":is(button, a):focus-visible");
    this.#shown = state;
    this.#board.show(position, { playable: solving.isPlayable, pending, highlights });
    this.#showWords();
    this.#showTools(solving, state);
    this.#speak(solving.puzzle, state, before);

    // The keyboard goes to where the next thing is done, and is never left on a hidden button.
    if (!focused || phase === before?.phase) return;
    if (phase === "solving") this.#board.focus();
    else if (phase === "solved") find(this.#root, "#next").focus();
    else if (phase === "revealed") find(this.#root, "#forward").focus();
  }

  #showWords() {
    if (!this.#solving || !this.#shown) return;
    const { puzzle, isPlayable } = this.#solving;
    const { phase, position, feedback, progress } = this.#shown;
    const { sentences, tone = "" } = this.#armed
      ? { sentences: [t("puzzles.armed", { cell: this.#armed })] }
      : feedback;
    const isRepeat = phase === "solving" && position.ply === puzzle.ply && progress?.first_try;
    const note = isRepeat ? t("puzzles.unrated") : "";
    const place = isPlayable ? whereToPlay(position, layOut(position)) : "";
    fill(this.#root, {
      ".kind": kindOf(puzzle),
      ".difficulty": t("puzzles.rated", { rating: puzzle.rating }),
      h2: taskOf(puzzle, settings.value.pieces),
      ".task": position.boards ? place : goal(position),
      ".feedback": joinSentences(sentences) || note,
    });
    find(this.#root, ".feedback").className = `feedback ${tone}`;
  }

  /**
   * @param {Solving} solving
   * @param {State} state
   */
  #showTools({ puzzle, at }, { phase, position, line, signs, progress, wasRated }) {
    /** @param {string} selector */
    const part = (selector) => find(this.#root, selector);
    part("#hint").hidden = phase !== "solving";
    part("#again").hidden = phase === "solving";
    part(".study").hidden = phase === "solving";
    part("#solution").setAttribute("aria-disabled", `${["solved", "revealed"].includes(phase)}`);
    part("#again").classList.toggle("primary", phase === "failed");
    part("#next").classList.toggle("primary", ["solved", "revealed"].includes(phase));
    part("#back").setAttribute("aria-disabled", `${at === 0}`);
    part("#forward").setAttribute("aria-disabled", `${at >= line.length}`);
    part("#analyse").setAttribute("href", analysisLink(position.result ? puzzle : position));
    part(".lesson").hidden = !puzzle.boards || Boolean(progress?.solver.solved);
    const change = wasRated ? progress?.first_try?.rating_change : 0;
    showSolver(this.#root, progress?.solver ?? null, change);

    const isSolved = phase === "solved";
    fill(this.#root, { ".copy span": isSolved ? t("puzzles.share.label") : t("puzzles.link") });
    offerLink(part(".copy"), isSolved ? resultToShare(puzzle, signs, progress) : puzzle.url);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {State} state
   * @param {State} [before]
   */
  #speak(puzzle, { phase, position, feedback, progress, wasRated }, before) {
    const lastMove = t("puzzles.last_move", { move: position.moves.at(-1) });
    const place = this.#solving?.isPlayable ? whereToPlay(position, layOut(position)) : "";
    if (phase === "solving" && phase !== before?.phase) {
      announce(taskOf(puzzle, settings.value.pieces));
      announce(joinSentences([lastMove, place]));
    } else if (feedback !== before?.feedback) {
      announce(joinSentences([...feedback.sentences, place]));
    } else if (phase !== "solving" && position !== before.position) {
      announce(lastMove);
    }
    if (wasRated && !before?.wasRated && progress)
      announce(t("puzzles.new_rating", { rating: progress.solver.rating }));
  }
}
