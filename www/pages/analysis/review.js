/** Asks the server for a game's review, follows it to its end, and has other moves judged. */

import { t } from "../../lib/words.js";
import { findingsOf, noFindings, verdictInstead } from "../../model/analysis/findings.js";
import { messageOf } from "../../net/http.js";
import { askForReview, getAlternative } from "../../net/reviews.js";
import { follow } from "../../net/topics.js";
import { announce } from "../../views/messages.js";

/** @import { Verdict } from "../../model/analysis/findings.js" */

export class LiveReview {
  #subject;
  #onChange;
  #id = "";
  #unfollow = () => {};
  /** @type {Map<string, Verdict>} by ply and move */
  #tried = new Map();

  findings;
  /** Why it has stopped short, or nothing. */
  failure = "";
  online = true;

  /**
   * @param {MoveSequence} sequence
   * @param {Game | null} game that the moves are of
   * @param {() => void} onChange
   */
  constructor({ mode, first, moves }, game, onChange) {
    this.#subject = game ? { game: game.id } : { mode, first, moves };
    this.#onChange = onChange;
    this.findings = noFindings(moves.length);
  }

  /** Starts, or goes on after a failure. */
  async start() {
    this.failure = "";
    this.#onChange();
    try {
      const review = await askForReview(this.#subject);
      this.#id = review.id;
      this.#receive(review);
      if (review.status !== "finished") this.#follow();
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * The verdict on a move at a ply, if `judge` has had it.
   * @param {number} ply
   * @param {Cell} cell
   */
  verdictOn(ply, cell) {
    return this.#tried.get(`${ply} ${cell}`);
  }

  /**
   * @param {number} ply before a move that the review has judged
   * @param {Cell} cell to play in its place
   * @param {AbortSignal} signal
   */
  async judge(ply, cell, signal) {
    const played = this.findings.verdicts[ply];
    if (!played || this.verdictOn(ply, cell)) return;
    const alternative = await getAlternative(this.#id, ply, cell, signal);
    this.#tried.set(`${ply} ${cell}`, verdictInstead(played, alternative));
  }

  #follow() {
    this.#unfollow = follow(`review:${this.#id}`, {
      onState: (review) => this.#receive(review),
      onRefusal: (error) => this.#fail(error),
      onConnection: (online) => {
        this.online = online;
        this.#onChange();
      },
    });
  }

  /** @param {Review} review */
  #receive(review) {
    this.findings = findingsOf(review);
    this.#onChange();
    if (review.status !== "finished") return;
    this.#unfollow();
    announce(t("analysis.review.ready"));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#unfollow();
    this.failure = messageOf(error);
    this.#onChange();
    announce(this.failure);
  }
}
