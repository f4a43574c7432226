/** Looking back through a game. The address ends in #PLY meanwhile, so each position has a link. */

import { t } from "../lib/words.js";
import { moverAt } from "../model/position.js";
import { announce, toastError } from "../views/messages.js";

export class Replay {
  /** @type {import("../net/positions.js").PositionCache | undefined} */
  #cache;
  #onChange;
  /** @type {number | null} the ply asked for, or null to follow the game */
  ply = null;
  /** @type {Position | null} the latest earlier position to have arrived */
  position = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Game} game */
  followAddress(game) {
    this.goTo(game, /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : game.ply);
  }

  /**
   * @param {Game} game
   * @param {number} ply
   */
  async goTo(game, ply) {
    if (ply >= game.ply) return this.leave();
    this.#aim(ply);
    try {
      const { PositionCache } = await import("../net/positions.js");
      this.#cache ??= new PositionCache();
      const position = await this.#cache.at(game, ply);
      if (this.ply !== ply) return;
      this.position = position;
      this.#onChange();
      const move = { ply, mark: moverAt(game, ply - 1).toUpperCase(), cell: game.moves[ply - 1] };
      announce(ply ? t("game.news.replayed", move) : t("game.news.empty_board"));
      // Whoever steps once steps again, so the neighbours are fetched ahead.
      for (const next of [Math.max(0, ply - 1), ply + 1]) this.#cache.at(game, next);
    } catch (error) {
      toastError(error);
      if (this.ply === ply) this.leave();
    }
  }

  leave() {
    if (this.ply === null) return;
    this.position = null;
    this.#aim(null);
  }

  /** @param {number | null} ply */
  #aim(ply) {
    this.ply = ply;
    history.replaceState(null, "", ply === null ? location.pathname : `#${ply}`);
    this.#onChange();
  }
}
