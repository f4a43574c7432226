/** The projector's boards, each of which follows its own game. */

import { fill, find, fromTemplate } from "../../lib/dom.js";
import { entrantOf, gamesInPlay } from "../../model/tournament.js";
import { follow } from "../../net/topics.js";
import { Drawing } from "../drawing.js";

/** Enough for a class of 32. More could not be made out from the back of a room. */
const MAX_BOARDS = 16;

/** @param {string} id a game's */
function startBoard(id) {
  const element = fromTemplate("live-board");
  /** @type {Drawing | null} */
  let drawing = null;
  const stop = follow(`game:${id}`, {
    isGlance: true,
    /** @param {Game} game */
    onState(game) {
      if (!drawing) {
        drawing = new Drawing(game);
        drawing.element.classList.add("still");
        find(element, ".picture").append(drawing.element);
      }
      drawing.show(game);
      Object.assign(element.dataset, { pieces: drawing.pieces, first: game.first });
      fill(element, { ".x bdi": game.labels.x ?? "", ".o bdi": game.labels.o ?? "" });
      element.dataset.winner = game.result?.winner ?? "";
    },
  });
  return { element, stop };
}

export class BoardWall {
  #list;
  /** @type {Map<string, ReturnType<typeof startBoard>>} by the game's id */
  #boards = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /**
   * A board stays where it is, even after its game has ended, until a new game needs its place.
   * @param {Tournament} tournament
   */
  show(tournament) {
    // A removed entrant's name leaves the screen at once, as it may be why they were removed.
    for (const { id, x, o } of tournament.games) {
      if (this.#boards.has(id) && !(entrantOf(tournament, x) && entrantOf(tournament, o)))
        this.#drop(id);
    }

    const open = gamesInPlay(tournament);
    const openIds = new Set(open.map(({ id }) => id));
    const room = Math.min(MAX_BOARDS, Math.max(open.length, Math.floor(tournament.entrants / 2)));
    const ended = [...this.#boards.keys()].filter((id) => !openIds.has(id));

    for (const { id } of open.filter((game) => !this.#boards.has(game.id))) {
      const replaced = this.#boards.size >= room ? ended.shift() : "";
      if (replaced === undefined) break;
      const board = startBoard(id);
      this.#list.insertBefore(board.element, this.#boards.get(replaced)?.element ?? null);
      this.#drop(replaced);
      this.#boards.set(id, board);
    }

    const columns = Math.ceil(Math.sqrt(this.#boards.size * 1.25));
    this.#list.style.setProperty(
      "--columns",
      `${Math.max(1, Math.min(columns, this.#boards.size))}`,
    );
  }

  /** @param {string} id */
  #drop(id) {
    this.#boards.get(id)?.stop();
    this.#boards.get(id)?.element.remove();
    this.#boards.delete(id);
  }
}
