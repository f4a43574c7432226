/** The visitor's move, from the tap until the page shows it as played. */

import { t } from "../lib/words.js";
import { currentPlayer } from "../net/session.js";
import { keepUnsent, readUnsent } from "../net/unsent.js";
import { announce, toast, toastError } from "../views/messages.js";

/** A move that has had no answer for this long is shown as unsent. */
const UNSENT_AFTER_MS = 1500;

export class OwnMove {
  #live;
  #onChange;
  /** @type {Cell | null} */
  cell = null;
  isUnsent = false;

  /**
   * @param {import("../net/live.js").LiveGame} live
   * @param {() => void} onChange
   */
  constructor(live, onChange) {
    this.#live = live;
    this.#onChange = onChange;
  }

  /**
   * An illegal cell is sent too, so that the server can say why, but it is not drawn.
   * @param {Game} game
   * @param {Cell} cell
   * @param {boolean} offersDraw
   */
  async send(game, cell, offersDraw) {
    if (game.legal.includes(cell)) {
      this.cell = cell;
      keepUnsent(game.id, { move: cell, after: game.moves, player: currentPlayer()?.id });
    }
    this.#onChange();
    const timer = setTimeout(() => this.#showUnsent(cell), UNSENT_AFTER_MS);
    try {
      await this.#live.play({ move: cell, ply: game.ply, offer: offersDraw ? "draw" : undefined });
    } catch (error) {
      toastError(error);
      if (this.cell === cell) this.clear();
      this.#onChange();
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {Cell} cell */
  #showUnsent(cell) {
    if (this.cell !== cell) return;
    this.isUnsent = true;
    this.#onChange();
    announce(t("game.aside.unsent", { cell }));
  }

  /**
   * Sends the move that an earlier page of this game could not, if it still fits.
   * @param {Game} game
   * @param {boolean} offersDraw
   */
  resume(game, offersDraw) {
    const unsent = readUnsent(game.id);
    if (!unsent || unsent.player !== currentPlayer()?.id) return;
    const { move, after } = unsent;
    keepUnsent(game.id, null);
    const wasPlayed = game.moves[after.length] === move;
    if (game.turn && `${after}` === `${game.moves}`) this.send(game, move, offersDraw);
    else if (!wasPlayed) toast(t("game.news.move_lost", { cell: move }));
  }

  clear() {
    if (this.cell) keepUnsent(this.#live.game.id, null);
    this.cell = null;
    this.isUnsent = false;
  }
}
