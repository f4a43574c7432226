/** Positions already fetched, so that stepping back and forth through a game is instant. */

import { getPosition } from "./games.js";

const CAPACITY = 1000;

export class PositionCache {
  /** @type {Map<string, Promise<Position>>} */
  #positions = new Map();

  /**
   * The position after the first `ply` moves.
   * @param {MoveSequence} sequence
   * @param {number} ply
   */
  at({ mode, first, moves }, ply = moves.length) {
    const wanted = { mode, first, moves: moves.slice(0, ply) };
    const key = JSON.stringify(wanted);
    const known = this.#positions.get(key);
    if (known) return known;
    if (this.#positions.size >= CAPACITY) this.#positions.clear();
    const position = getPosition(wanted);
    this.#positions.set(key, position);
    position.catch(() => this.#positions.delete(key));
    return position;
  }
}
