/** Public games as small boards that follow the play. */

import { find, html, icon, reconcile, setText } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { isOver, nameOf } from "../../model/game.js";
import { gameLink } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";
import { MARKS } from "../../model/position.js";
import { follow } from "../../net/topics.js";
import { picture } from "../drawing.js";

/** How long a game that has ended stays, so that its result can be read. */
const RESULT_MS = 6000;

/** @param {Game} game */
function progressOf({ status, result, ply }) {
  if (status === "aborted") return t("lists.badge.aborted");
  if (!result) return t("lists.moves", { count: ply });
  if (!result.winner) return t("lists.badge.drawn");
  return t("lists.badge.side_won", { mark: result.winner.toUpperCase() });
}

/** @param {string} id */
function emptyTile(id) {
  const sides = MARKS.map((mark) =>
    html("span", { class: `player ${mark}` }, icon(mark), html("bdi")),
  );
  const parts = [html("span", { class: "picture" }), ...sides, html("span", { class: "hint" })];
  return html("li", {}, html("a", { href: gameLink(id), "data-guard": "", hidden: "" }, ...parts));
}

/**
 * @param {HTMLElement} tile
 * @param {Game} game
 */
function draw(tile, game) {
  find(tile, "a").hidden = false;
  find(tile, ".picture").replaceChildren(picture(game));
  tile.dataset.first = game.first;
  tile.classList.toggle("with-stones", tile.querySelector(".stones") !== null);
  setText(find(tile, ".hint"), `${modeTitle(game.mode)} · ${progressOf(game)}`);
  for (const mark of MARKS) {
    setText(find(tile, `.player.${mark} bdi`), nameOf(game, mark));
    find(tile, `.player.${mark}`).classList.toggle("to-move", game.turn === mark);
  }
}

/** A board keeps its place until its game ends, and the next game then takes that place. */
export class LiveBoards {
  #list;
  #limit;
  #onCount;
  /** @type {{id: string, tile: HTMLElement}[]} */
  #shown = [];
  /** @type {string[]} */
  #playing = [];

  /**
   * @param {HTMLElement} list
   * @param {number} limit
   * @param {(count: number) => void} onCount told how many boards there are
   */
  constructor(list, limit, onCount) {
    this.#list = list;
    this.#limit = limit;
    this.#onCount = onCount;
  }

  /** @param {string[]} ids of the games in play */
  show(ids) {
    this.#playing = ids;
    for (const id of this.#unshown().slice(0, this.#limit - this.#shown.length))
      this.#shown.push(this.#open(id));
    reconcile(
      this.#list,
      this.#shown.map(({ id, tile }) => [id, () => tile]),
    );
    this.#onCount(this.#shown.length);
  }

  #unshown() {
    return this.#playing.filter((id) => !this.#shown.some((board) => board.id === id));
  }

  /** @param {string} id */
  #open(id) {
    const tile = emptyTile(id);
    let ending = false;
    const endSoon = () => {
      if (ending) return;
      ending = true;
      setTimeout(() => {
        stop();
        this.#replace(id);
      }, RESULT_MS);
    };
    const stop = follow(`game:${id}`, {
      isGlance: true,
      onState(game) {
        draw(tile, game);
        if (isOver(game)) endSoon();
      },
      onRefusal: endSoon,
    });
    return { id, tile };
  }

  /** @param {string} ended */
  #replace(ended) {
    this.#playing = this.#playing.filter((id) => id !== ended);
    const [next] = this.#unshown();
    this.#shown = this.#shown.flatMap((board) => {
      if (board.id !== ended) return [board];
      return next ? [this.#open(next)] : [];
    });
    this.show(this.#playing);
  }
}
