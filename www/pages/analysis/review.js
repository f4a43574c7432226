/** Has the engine go through a game from its first move, and judges each move on the way. */

import { upTo } from "../../model/analysis/line.js";
import { judge } from "../../model/analysis/verdict.js";
import { messageOf } from "../../net/http.js";

/**
 * @import { Engine } from "../../net/engine.js"
 * @import { Findings } from "../../model/analysis/verdict.js"
 */

const GLANCE_MS = 150;
/** A move that looks wrong at a glance is not called so before a longer search agrees. */
const SECOND_LOOK_MS = 500;

export class Review {
  #engine;
  #onChange;

  /**
   * @param {MoveSequence} game
   * @param {Engine} engine which knows the last position already, if that ends the game
   * @param {() => void} onChange
   */
  constructor(game, engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    /** @type {Findings} with its own list of outlooks, which later searches do not change */
    this.findings = { game, outlooks: [], verdicts: [], failure: "" };
  }

  /** Starts, or goes on from where it failed. */
  async run() {
    this.#report({ failure: "" });
    try {
      while (this.findings.verdicts.length < this.findings.game.moves.length) await this.#advance();
    } catch (error) {
      this.#report({ failure: messageOf(error) });
    }
  }

  async #advance() {
    const { game } = this.findings;
    const outlooks = [...this.findings.outlooks];
    /** @param {number} ply the one that the move leads to */
    const verdictAt = (ply) => judge(game.moves[ply - 1], outlooks[ply - 1], outlooks[ply]);

    const next = outlooks.length;
    outlooks[next] = await this.#engine.think(upTo(game, next), GLANCE_MS);
    // A second look at the position before a move can cast doubt on the move before that.
    for (let ply = next; verdictAt(ply)?.fault; ply--) {
      for (const at of [ply, ply - 1])
        outlooks[at] = await this.#engine.think(upTo(game, at), SECOND_LOOK_MS);
    }
    this.#report({ outlooks, verdicts: outlooks.flatMap((_, ply) => verdictAt(ply) ?? []) });
  }

  /** @param {Partial<Findings>} changes */
  #report(changes) {
    this.findings = { ...this.findings, ...changes };
    this.#onChange();
  }
}
