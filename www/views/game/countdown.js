/** The wait for a first move, or for a player who has left, and the button that ends it. */

import { fill, find } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { clockFace } from "../../model/clock.js";
import { who } from "../../model/commentary.js";
import { nameOf } from "../../model/game.js";
import { other } from "../../model/position.js";
import { announce } from "../messages.js";

/** @import { Seat } from "../../model/game.js" */

const TICK_MS = 250;

/** @param {number} ms */
function timeOf(ms) {
  const count = Math.max(0, Math.ceil(ms / 1000));
  return count < 100 ? t("terms.span.seconds", { count }) : clockFace(ms);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {number} elapsedMs since the game arrived
 * @returns {{stage: string, text: string} | null}
 */
function waitIn(game, seat, elapsedMs) {
  const { turn, first_move_ms: firstMoveMs } = game;
  if (!turn || seat === "both") return null;
  if (typeof firstMoveMs === "number") {
    const args = { name: nameOf(game, turn), time: timeOf(firstMoveMs - elapsedMs) };
    return { stage: turn, text: t(`game.countdown.first_move.${who(seat, turn)}`, args) };
  }
  const claimInMs = seat && game.seats[other(seat)]?.claim_in_ms;
  if (!seat || typeof claimInMs !== "number") return null;
  const name = nameOf(game, other(seat));
  if (claimInMs <= elapsedMs) return { stage: "gone", text: t("game.countdown.gone", { name }) };
  const time = timeOf(claimInMs - elapsedMs);
  return { stage: "leaving", text: t("game.countdown.leaving", { name, time }) };
}

export class Countdown {
  #root;
  #ticker = 0;
  /** @type {string | undefined} */
  #stage;

  /**
   * @param {HTMLElement} root
   * @param {() => Promise<void>} onClaim
   */
  constructor(root, onClaim) {
    this.#root = root;
    onPress(find(root, "button"), onClaim);
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   * @param {number | null} knownAt when the game arrived, or null if it may be out of date
   */
  show(game, seat, knownAt) {
    const wait = knownAt === null ? null : waitIn(game, seat, performance.now() - knownAt);
    clearTimeout(this.#ticker);
    this.#root.hidden = !wait;
    if (wait) {
      fill(this.#root, { p: wait.text });
      find(this.#root, "button").hidden = wait.stage !== "gone";
      if (wait.stage !== this.#stage) announce(wait.text);
      this.#ticker = setTimeout(() => this.show(game, seat, knownAt), TICK_MS);
    }
    this.#stage = wait?.stage;
  }
}
