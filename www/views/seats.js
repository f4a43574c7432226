/** The two players above a game: names, clocks and rating changes. */

import { fill, find, findAs, setText } from "../lib/dom.js";
import { clockFace, lowTimeMs, timeLeftMs } from "../model/clock.js";
import { nameOf } from "../model/game.js";
import { playerLink } from "../model/links.js";
import { MARKS } from "../model/position.js";

const TICK_MS = 100;

/**
 * @import { Seat } from "../model/game.js"
 * @typedef {object} Listener
 * @property {(mark: Mark, label: string | null) => void} onLabel a name was typed in a local game
 * @property {(mark: Mark) => void} onLowTime
 */

/**
 * The small line under a name. Beside a clock or a rating it has room for one thing only.
 * @param {Game} game
 * @param {Seat} seat
 * @param {Mark} mark
 */
function caption({ players, ratings, turn, result, clock }, seat, mark) {
  const role = (seat === mark && "You") || (players[mark]?.bot && "Bot");
  if (!ratings) {
    const state = (turn === mark && "To move") || (result?.winner === mark && "Winner");
    return [role, state]
      .filter(Boolean)
      .slice(0, clock ? 1 : 2)
      .join(" · ");
  }
  const after = Math.round(ratings[mark].after);
  const change = after - Math.round(ratings[mark].before);
  return `${after} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

export class Seats {
  #root;
  #listener;
  /** @type {Clock | null} */
  #clock = null;
  #receivedAt = 0;
  #ticker = 0;

  /**
   * @param {HTMLElement} root
   * @param {Listener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    for (const mark of MARKS) {
      const field = findAs(this.#card(mark), "input", HTMLInputElement);
      field.addEventListener("change", () => listener.onLabel(mark, field.value.trim() || null));
      field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
    }
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   * @param {number} receivedAt when the game arrived, by performance.now()
   */
  show(game, seat, receivedAt) {
    for (const mark of MARKS) this.#showSeat(game, seat, mark);
    this.#clock = game.clock;
    this.#receivedAt = receivedAt;
    clearInterval(this.#ticker);
    if (game.clock?.running) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  /** @param {Mark} mark */
  #card(mark) {
    return find(this.#root, `.seat.${mark}`);
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   * @param {Mark} mark
   */
  #showSeat(game, seat, mark) {
    const card = this.#card(mark);
    const player = game.players[mark];
    card.classList.toggle("active", (game.turn ?? game.result?.winner) === mark);
    card.classList.toggle("vacant", !player);
    fill(card, { ".name": nameOf(game, mark), ".caption": caption(game, seat, mark) });
    find(card, ".clock").hidden = !game.clock;

    const link = find(card, ".name");
    link.hidden = seat === "both";
    if (player && game.opponent !== "local") link.setAttribute("href", playerLink(player.name));
    const field = findAs(card, "input", HTMLInputElement);
    field.hidden = seat !== "both";
    if (field !== document.activeElement) field.value = game.labels[mark] ?? "";
  }

  #tick() {
    const clock = this.#clock;
    if (!clock) return;
    for (const mark of MARKS) {
      const face = find(this.#card(mark), ".clock");
      const leftMs = timeLeftMs(clock, mark, performance.now() - this.#receivedAt);
      const low = clock.running === mark && leftMs < lowTimeMs(clock);
      if (low && !face.classList.contains("low")) this.#listener.onLowTime(mark);
      face.classList.toggle("low", low);
      setText(face, clockFace(leftMs));
    }
  }
}
