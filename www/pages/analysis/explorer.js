/** The analysis board at work: it joins a line of moves, the engine and a review to the views. */

import { find, findAs } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { sleep } from "../../lib/time.js";
import { t } from "../../lib/words.js";
import { addressOf } from "../../model/analysis/address.js";
import { candidateCount } from "../../model/analysis/candidates.js";
import { signsOf } from "../../model/analysis/findings.js";
import { insightInto, isReviewed, nextMistake } from "../../model/analysis/insight.js";
import { forkOf, played, upTo } from "../../model/analysis/line.js";
import { finalOutlook } from "../../model/analysis/verdict.js";
import { nameOf, seatOf } from "../../model/game.js";
import { moverAt } from "../../model/position.js";
import { namesOfSides } from "../../model/sides.js";
import { Engine } from "../../net/engine.js";
import { messageOf } from "../../net/http.js";
import { PositionCache } from "../../net/positions.js";
import { currentPlayer, watchPlayer } from "../../net/session.js";
import { openNewBoard, openShare } from "../../views/analysis/dialogs.js";
import { InsightPanel } from "../../views/analysis/insight-panel.js";
import { MoveTree } from "../../views/analysis/move-tree.js";
import { playOn } from "../../views/analysis/play-on.js";
import { acceptRecords, openRecord } from "../../views/analysis/record-dialogs.js";
import { ReviewReport } from "../../views/analysis/review-report.js";
import { Board } from "../../views/board.js";
import { announce, toast, toastError } from "../../views/messages.js";
import { Advisor, remarksOn } from "./advisor.js";
import { LiveReview } from "./review.js";

/**
 * @import { Line } from "../../model/analysis/line.js"
 * @import { Practice, Scene, Step } from "../../model/analysis/insight.js"
 */

/** A position that is only passed over starts no search. */
const SETTLE_MS = 150;
/** A quick answer, and then a better one. */
const SEARCHES_MS = [200, 1000];
/** The engine's answer in practice waits this long, or the two marks would seem like one. */
const ANSWER_PAUSE_MS = 500;
const ADDRESS_RETRY_MS = 1000;

export class Explorer {
  #game;
  #record;
  #line;
  /** The position on the board. It trails `#line` while the next is on its way. */
  #position;
  /** @type {LiveReview | null} */
  #review = null;
  /** @type {ReviewReport | null} */
  #report = null;
  /** @type {Practice | null} */
  #practice = null;
  /** @type {Cell | null} */
  #armed = null;
  /** @type {Cell | null} a move that the server is checking */
  #pending = null;
  /** @type {number | null} where practice began before a reload, until the review is there again */
  #resumeFrom = history.state?.practiceFrom ?? null;
  #failure = "";
  #addressTimer = 0;
  /** What the history keeps of an opened record, which each new entry needs too. */
  #pageState = history.state;
  /** Aborts when the board is to show something else. */
  #visit = new AbortController();

  #positions = new PositionCache();
  #engine;
  #advisor;
  #switch = findAs(document, "#engine", HTMLInputElement);
  #moves;
  #board = new Board(find(document, ".board"), {
    onPlay: (cell) => this.#tap(cell),
    onArm: (cell) => {
      this.#armed = cell;
      this.#panel.show(insightInto(this.#scene));
      if (cell) announce(insightInto(this.#scene).detail);
    },
  });
  #panel = new InsightPanel(find(document, ".insight"), {
    onStep: (step) => this.#take(step),
    onLine: (cells) => this.#play(cells),
  });

  /**
   * @param {Line} line
   * @param {Position} position the one that `line` is at
   * @param {Game | null} game whose moves are the main line
   * @param {GameRecord | null} record likewise, for a game from elsewhere
   */
  constructor(line, position, game, record) {
    this.#line = line;
    this.#position = position;
    this.#game = game;
    this.#record = record;
    this.#engine = new Engine(candidateCount(position), () => this.#render());
    this.#advisor = new Advisor(this.#engine, {
      onPlay: (cell) => this.#play([cell]),
      onChange: () => this.#render(),
    });
    this.#moves = new MoveTree(find(document, ".moves"), line, {
      onGo: (next) => this.#browse(next),
      onEdit: (next, edit) => this.#edit(next, edit),
    });
    this.#switch.addEventListener("change", () => this.#go(this.#line));
    find(document, "#new-board").onclick = () => openNewBoard(position).catch(toastError);
    find(document, "#open-record").onclick = () => openRecord(position);
    find(document, "#share").onclick = () => openShare(this.#line, this.#players);
    find(document, "#play-on").onclick = () => playOn(this.#position);
    acceptRecords(position);
    find(document, "#start-review").onclick = () => this.review().catch(toastError);
    this.#go(line);
    settings.watch(() => this.#render());
    watchPlayer(() => this.#render());
  }

  /** @param {Line} line what the address now says, after Back or a pasted link */
  follow(line) {
    if (this.#review && `${line.main}` !== `${this.#line.main}`) location.reload();
    else this.#go({ ...line, fixed: line.fixed || this.#line.fixed });
  }

  /** Reviews the main line. */
  async review() {
    const { main } = this.#line;
    if (main.length === 0) return toast(t("analysis.review.empty"));
    const game = upTo({ ...this.#line, moves: main }, main.length);
    await this.#load(game);
    if (this.#review || this.#line.main !== main) return;
    const review = new LiveReview(game, this.#game, () => this.#onReview(review));
    this.#review = review;
    this.#report = new ReviewReport(document, {
      onSelect: (ply) => this.#returnTo(ply),
      onResume: () => review.start(),
    });
    find(document, ".play").classList.add("reviewing");
    this.#switch.checked = true;
    review.start();
    await this.#go({ ...this.#line, fixed: true });
  }

  /** @param {LiveReview} review that has changed */
  #onReview({ findings, failure }) {
    const from = this.#resumeFrom;
    const played = from !== null && findings.verdicts[from];
    if (played) {
      this.#resumeFrom = null;
      this.#practice = { from, played, revealed: false };
    }
    // Without the review, the engine speaks for the position.
    if (played || failure) this.#go(this.#line);
    else this.#render();
  }

  /** @param {MoveSequence} sequence */
  async #load(sequence) {
    const position = await this.#positions.at(sequence);
    if (position.result) this.#engine.keep(position, finalOutlook(position, position.result));
    return position;
  }

  /**
   * A move that is suggested in place of the last one is played for that side.
   * @param {Cell} cell
   */
  #tap(cell) {
    const isSuggested = insightInto(this.#scene).suggestion?.cell === cell;
    return this.#play([cell], isSuggested ? this.#line.ply - 1 : this.#line.ply);
  }

  /**
   * Stepping on through the game ends any practice.
   * @param {Line} line
   */
  #browse(line) {
    if (forkOf(line) === null && line.ply !== this.#practice?.from) this.#practice = null;
    return this.#go(line);
  }

  /**
   * The server checks the moves before they join the line.
   * @param {Cell[]} cells
   * @param {number} ply to play them from
   */
  async #play(cells, ply = this.#line.ply) {
    const from = this.#line;
    if (from.ply !== this.#position.ply) return;
    const line = played({ ...from, ply }, cells);
    const pending = ply === from.ply && this.#position.legal.includes(cells[0]) ? cells[0] : null;
    this.#pending = pending;
    this.#render();
    try {
      await this.#load(upTo(line, line.ply));
    } catch (error) {
      this.#pending = null;
      this.#render();
      return toast(messageOf(error));
    }
    if (this.#line === from && this.#pending === pending) await this.#go(line, true);
  }

  /**
   * @param {Line} line
   * @param {"promote" | "prune"} edit
   */
  #edit(line, edit) {
    // The tree as it was stays in the history, so Back undoes a deletion.
    if (edit === "prune") history.pushState(history.state, "");
    toast(t(`analysis.tree.done.${edit}`));
    this.#go(line);
  }

  /**
   * @param {Line} line
   * @param {boolean} answer whether, in practice, the engine should play on from there
   */
  async #go(line, answer = false) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    if (line.moves !== this.#line.moves || line.ply !== this.#line.ply) this.#resumeFrom = null;
    this.#line = line;
    this.#failure = "";
    this.#pending = null;
    if (Math.min(line.ply, forkOf(line) ?? line.ply) < (this.#practice?.from ?? 0))
      this.#practice = null;
    this.#showMoves();
    this.showAddress();
    try {
      const position = await this.#load(upTo(line, line.ply));
      if (signal.aborted) return;
      this.#arrive(position);
      await this.#judgeTry(signal);
      if (!signal.aborted) await this.#consult(signal, answer);
    } catch (error) {
      if (signal.aborted) return;
      this.#failure = messageOf(error);
      this.#render();
      announce(this.#failure);
    }
  }

  /** @param {Position} position */
  #arrive(position) {
    const { ply, moves } = position;
    const line = this.#line;
    const moved = `${moves}` !== `${this.#position.moves}`;
    this.#position = position;
    this.#render();
    const mover = moverAt(line, ply - 1).toUpperCase();
    if (moved)
      announce(
        ply
          ? t("analysis.spoken_move", { ply, mark: mover, cell: moves[ply - 1] })
          : t("analysis.spoken_start"),
      );
    // Whoever steps once steps again, so the neighbours are fetched ahead.
    for (const next of [Math.max(0, ply - 1), ply + 1]) this.#positions.at(line, next);
  }

  /** @param {AbortSignal} signal */
  async #judgeTry(signal) {
    const from = this.#practice?.from ?? Infinity;
    if (this.#position.ply <= from) return;
    await this.#review?.judge(from, this.#position.moves[from], signal);
    if (!signal.aborted) this.#render();
  }

  /**
   * Asks the engine about the position shown, and says what comes of it.
   * @param {AbortSignal} signal
   * @param {boolean} answer
   */
  async #consult(signal, answer) {
    const position = this.#position;
    const isAsked = this.#switch.checked && !isReviewed(this.#scene);
    const searches = isAsked ? SEARCHES_MS.slice(0, this.#practice ? 1 : undefined) : [];
    await sleep(this.#practice && answer ? ANSWER_PAUSE_MS : SETTLE_MS);
    for (const ms of searches) {
      await this.#engine.think(position, ms, signal);
      this.#render();
    }
    if (signal.aborted) return;
    const { best, turn } = this.#engine.outlook(position) ?? {};
    if (answer && best && this.#practice && this.#practice.played.mover !== turn)
      return this.#go(played(this.#line, [best]));
    const { headline, detail } = insightInto(this.#scene);
    announce(t("analysis.spoken", { headline, detail }));
  }

  /** @param {Step} step */
  #take(step) {
    const { ply } = this.#position;
    const practice = this.#practice;
    if (step === "retry") return this.#go(this.#line, true);
    if (step === "return")
      return this.#returnTo(practice ? practice.from + 1 : (forkOf(this.#line) ?? ply));
    const from = step === "next" ? nextMistake(this.#scene) : (practice?.from ?? ply - 1);
    const verdict = from !== null && this.#review?.findings.verdicts[from];
    if (!verdict) return;
    this.#practice = { from, played: verdict, revealed: step === "reveal" };
    return this.#go({ ...this.#line, moves: this.#line.main, ply: from });
  }

  /** @param {number} ply of the main line */
  #returnTo(ply) {
    this.#practice = null;
    return this.#go({ ...this.#line, moves: this.#line.main, ply });
  }

  get #players() {
    const game = this.#game;
    return game ? { x: nameOf(game, "x"), o: nameOf(game, "o") } : (this.#record?.tags ?? {});
  }

  get #reader() {
    const seat = this.#game && seatOf(this.#game, currentPlayer());
    return seat === "both" ? null : seat;
  }

  get #sides() {
    return namesOfSides(this.#position, settings.value.pieces);
  }

  /** @returns {Scene} */
  get #scene() {
    const position = this.#position;
    const practice = this.#practice;
    const review = this.#review?.failure ? null : this.#review;
    return {
      position,
      sides: this.#sides,
      fork: forkOf(this.#line),
      findings: review?.findings ?? null,
      reader: this.#reader,
      practice,
      tried: practice
        ? this.#review?.verdictOn(practice.from, position.moves[practice.from])
        : undefined,
      outlookAt: (ply) => this.#engine.outlook(upTo(position, ply)),
      engine: this.#switch.checked ? (this.#engine.delays.at(-1) ?? "on") : "off",
      armed: this.#armed,
      failure: this.#failure,
    };
  }

  #render() {
    const keyboardAt = document.querySelector(":focus-visible");
    const insight = insightInto(this.#scene);
    const isAsked = this.#switch.checked && !this.#practice && !isReviewed(this.#scene);
    const advice = isAsked ? this.#engine.outlook(this.#position) : undefined;
    const { highlights, suggestion } = insight;
    const remarks = remarksOn(advice);
    const pending = this.#pending;
    this.#board.show(this.#position, { playable: true, pending, highlights, suggestion, remarks });
    this.#advisor.show(this.#position, advice, isAsked);
    this.#panel.show(insight);
    this.#showMoves();
    if (keyboardAt && keyboardAt.getClientRects().length === 0) this.#board.focus();
  }

  showAddress() {
    const address = addressOf(this.#line, { game: this.#game, review: Boolean(this.#review) });
    const practiceFrom = this.#practice?.from ?? this.#resumeFrom;
    try {
      history.replaceState({ ...this.#pageState, practiceFrom }, "", address);
    } catch {
      // Safari refuses more than 100 changes in a while, as when an arrow key is held down.
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => this.showAddress(), ADDRESS_RETRY_MS);
    }
  }

  #showMoves() {
    const line = this.#line;
    const review = this.#review;
    this.#moves.show(line, review ? signsOf(review.findings) : {});
    if (review)
      this.#report?.show(review, Math.min(line.ply, forkOf(line) ?? line.ply), this.#sides);
  }
}
