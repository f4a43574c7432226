/** The two players above a game: names, ratings, presence and clocks. */

import { fill, find, findAs, html, reconcile, setText } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { clockFace, lowTimeMs, timeLeftMs } from "../../model/clock.js";
import { nameOf } from "../../model/game.js";
import { playerLink } from "../../model/links.js";
import { MARKS } from "../../model/position.js";
import { session } from "../../net/session.js";

const TICK_MS = 100;

/**
 * @import { Seat } from "../../model/game.js"
 * @typedef {object} Listener
 * @property {(mark: Mark, label: string | null) => void} onLabel a name was typed in a local game
 * @property {(mark: Mark) => void} onLowTime
 */

/**
 * @param {Game} game
 * @param {Mark} mark
 */
function ratingOf({ ratings, seats }, mark) {
  if (ratings) {
    const rating = Math.round(ratings[mark].after);
    const change = rating - Math.round(ratings[mark].before);
    const args = { rating, change: Math.abs(change) };
    return change < 0 ? t("game.seat.dropped", args) : t("game.seat.gained", args);
  }
  const { rating = null, provisional = false } = seats[mark] ?? {};
  if (rating === null) return "";
  return provisional ? t("game.seat.provisional", { rating }) : `${rating}`;
}

/**
 * The facts under a name, the most important first: a narrow seat shows only the first ones.
 * @param {Game} game
 * @param {Seat} seat
 * @param {Mark} mark
 */
function factsOn(game, seat, mark) {
  if (game.ratings) return [ratingOf(game, mark)];
  return [
    seat === mark ? t("game.seat.you") : game.seats[mark]?.away && t("game.seat.away"),
    ratingOf(game, mark),
    game.players[mark]?.bot && t("game.seat.bot"),
    game.turn === mark && t("game.seat.to_move"),
    game.result?.winner === mark && t("game.seat.winner"),
  ].flatMap((fact) => fact || []);
}

export class Seats {
  #root;
  #listener;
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
   * @param {number | null} knownAt when the game arrived, or null if it may be out of date
   */
  show(game, seat, knownAt) {
    for (const mark of MARKS) this.#showSeat(game, seat, mark);
    const { clock } = game;
    this.#root.classList.toggle("timed", clock !== null);
    clearInterval(this.#ticker);
    if (!clock) return;
    const tick = () => this.#showClocks(clock, knownAt);
    if (clock.running) this.#ticker = setInterval(tick, TICK_MS);
    tick();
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
    fill(card, { ".name": nameOf(game, mark) });
    reconcile(
      find(card, ".caption"),
      factsOn(game, seat, mark).map((fact) => [fact, () => html("span", {}, fact)]),
    );
    find(card, ".clock").hidden = !game.clock;

    const link = find(card, ".name");
    link.hidden = seat === "both" && Boolean(session.value?.can_pick_name);
    if (!player || player.deleted || game.opponent === "local" || game.tournament)
      link.removeAttribute("href");
    else link.setAttribute("href", playerLink(player.name));
    const field = findAs(card, "input", HTMLInputElement);
    field.hidden = !link.hidden;
    if (field !== document.activeElement) field.value = game.labels[mark] ?? "";
  }

  /**
   * @param {Clock} clock
   * @param {number | null} knownAt
   */
  #showClocks(clock, knownAt) {
    // Either side may have moved meanwhile, and time may yet be given back.
    const isUnknown = knownAt === null && clock.running !== null;
    const elapsedMs = knownAt === null ? 0 : performance.now() - knownAt;
    for (const mark of MARKS) {
      const face = find(this.#card(mark), ".clock");
      const leftMs = timeLeftMs(clock, mark, elapsedMs);
      const low = !isUnknown && clock.running === mark && leftMs < lowTimeMs(clock);
      if (low && !face.classList.contains("low")) this.#listener.onLowTime(mark);
      face.classList.toggle("low", low);
      face.classList.toggle("unknown", isUnknown);
      setText(face, isUnknown ? t("game.seat.time_unknown") : clockFace(leftMs));
    }
  }
}
