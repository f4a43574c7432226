/** One game being played or watched: it joins the live connection to the views. */

import { find } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isTurnOf, seatOf } from "../model/game.js";
import { gameLink } from "../model/links.js";
import { moverAt } from "../model/position.js";
import { refusalText } from "../model/refusal.js";
import { act, dropOffer, getAnalysis, setLabels } from "../net/games.js";
import { LiveGame } from "../net/live.js";
import { currentPlayer, refreshSession, session } from "../net/session.js";
import { Board } from "../views/board.js";
import { Controls } from "../views/game/controls.js";
import { Countdown } from "../views/game/countdown.js";
import { herald, warnOfLowTime } from "../views/game/fanfare.js";
import { showInvitation } from "../views/game/invitation.js";
import { Reactions } from "../views/game/reactions.js";
import { Seats } from "../views/game/seats.js";
import { showAbout, showConnection, showStatus } from "../views/game/status.js";
import { announce, toast, toastError } from "../views/messages.js";
import { MoveList } from "../views/move-list.js";
import { OwnMove } from "./own-move.js";
import { Replay } from "./replay.js";

/** A bot's answer is held back this long after a move, or the two marks would seem like one. */
const BOT_PAUSE_MS = 600;
const HINT_MS = 500;

export class Table {
  #game;
  #live;
  #move;
  #online = true;
  #receivedAt = performance.now();
  #movedAt = -Infinity;
  #heldBack = 0;
  /** @type {Parameters<typeof act>[1] | null} the request that is under way */
  #asking = null;
  /** News waits meanwhile, or it would be told as to a spectator. */
  #joining = false;
  /** @type {Cell | null} */
  #armed = null;
  /** @type {Cell | null} */
  #hint = null;

  #replay = new Replay(() => this.#render());
  #moves = new MoveList(find(document, ".moves"), (ply) => this.#replay.goTo(this.#game, ply));
  #board = new Board(find(document, ".board"), {
    onPlay: (cell) => this.#play(cell),
    onArm: (cell) => {
      this.#armed = cell;
      showStatus(this.#game, this.#seat, this.#aside());
      if (cell) announce(this.#aside());
    },
  });
  #seats = new Seats(find(document, ".seats"), {
    onLabel: (mark, label) => this.#apply(setLabels(this.#game.id, { [mark]: label })),
    onLowTime: () => isTurnOf(this.#game, this.#seat) && warnOfLowTime(),
  });
  #controls = new Controls(find(document, ".side"), {
    onRequest: (route, body) => this.#request(route, body),
    onDropOffer: (offer) => this.#apply(dropOffer(this.#game.id, offer)),
    onHint: () => this.#askForHint().catch(toastError),
  });
  #countdown = new Countdown(find(document, ".countdown"), () => this.#request("claim"));
  #reactions = new Reactions(find(document, ".reactions"), (reaction) =>
    this.#apply(act(this.#game.id, "reactions", { body: { reaction } })),
  );

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#live = new LiveGame(game, {
      onGame: (received) => this.#receive(received, performance.now()),
      onConnection: (online) => {
        this.#online = online;
        showConnection(online);
        this.#render();
      },
    });
    this.#move = new OwnMove(this.#live, () => this.#render());
    session.watch(() => this.#render());
    this.#move.resume(game, this.#offersDraw);
    this.#replay.followAddress(game);
    addEventListener("hashchange", () => this.#replay.followAddress(this.#game));
  }

  get #seat() {
    return seatOf(this.#game, currentPlayer());
  }

  /** A move withdraws its player's offer of a draw, unless it repeats the offer. */
  get #offersDraw() {
    const { draw } = this.#game.offers;
    return draw ? draw === this.#seat : this.#asking === "draw";
  }

  /**
   * @param {Game} game
   * @param {number} receivedAt
   */
  #receive(game, receivedAt) {
    if (this.#joining) return;
    const before = this.#game;
    const byBot = game.ply > before.ply && game.players[moverAt(game, game.ply - 1)]?.bot;
    const pauseMs = byBot && !before.placing ? this.#movedAt + BOT_PAUSE_MS - performance.now() : 0;
    clearTimeout(this.#heldBack);
    if (pauseMs > 0) {
      this.#heldBack = setTimeout(() => this.#receive(game, receivedAt), pauseMs);
      return;
    }
    this.#game = game;
    this.#receivedAt = receivedAt;
    if (`${game.moves}` !== `${before.moves}` || game.status !== before.status) {
      this.#move.clear();
      this.#hint = null;
      // A spectator may go on looking back. A player must see what has happened.
      if (this.#seat || game.ply < before.ply) this.#replay.leave();
    }
    this.#render();
    herald(before, game, this.#seat);
    this.#reactions.tell(before, game, this.#seat);
    if (game.rematch && !before.rematch && this.#seat) location.assign(gameLink(game.rematch));
  }

  #render() {
    const [game, seat] = [this.#game, this.#seat];
    const earlier = this.#replay.position;
    const ply = this.#replay.ply ?? game.ply;
    const knownAt = this.#online ? this.#receivedAt : null;
    const keyboardAt = document.querySelector(":focus-visible");
    this.#board.show(earlier ?? game, {
      playable: !earlier && !this.#move.cell && isTurnOf(game, seat),
      pending: earlier ? null : this.#move.cell,
      unsent: this.#move.isUnsent,
      highlights: this.#hint && !earlier ? { [this.#hint]: "good" } : {},
    });
    this.#seats.show(game, seat, knownAt);
    this.#controls.show(game, seat);
    this.#countdown.show(game, seat, knownAt);
    this.#reactions.show(game, seat);
    showStatus(game, seat, this.#aside());
    showInvitation(find(document, ".waiting"), game, seat, (name) => this.#join(name));
    showAbout(game, ply);
    this.#moves.show(game, ply);
    if (keyboardAt && !keyboardAt.isConnected) this.#board.focus();
  }

  /** What the visitor is in the middle of, if anything. */
  #aside() {
    const { ply } = this.#replay;
    if (ply !== null) return t("game.aside.replay", { ply, total: this.#game.ply });
    if (this.#move.isUnsent) return t("game.aside.unsent", { cell: this.#move.cell });
    if (this.#armed) return t("game.aside.armed", { cell: this.#armed });
    return this.#hint ? t("game.aside.hint", { cell: this.#hint }) : "";
  }

  /** @param {Cell} cell */
  #play(cell) {
    const [game, seat] = [this.#game, this.#seat];
    if (this.#replay.ply !== null) return this.#replay.leave();
    if (this.#move.cell) return;
    if (!seat && game.status === "waiting") return toast(t("game.news.take_seat"));
    if (!seat) return toast(refusalText("not_a_player"));
    // Sent out of turn, a move could be resent into the turn that follows.
    if (game.turn && !isTurnOf(game, seat)) return toast(refusalText("not_your_turn"));
    this.#movedAt = performance.now();
    this.#move.send(game, cell, this.#offersDraw);
  }

  /** @param {string} name */
  async #join(name) {
    this.#joining = true;
    try {
      this.#live.receive(await act(this.#game.id, "join", { body: name ? { name } : {} }));
      const { player } = await refreshSession();
      if (!player) toast(t("game.news.no_cookies"));
    } finally {
      this.#joining = false;
      this.#receive(this.#live.game, performance.now());
    }
  }

  /**
   * @param {Parameters<typeof act>[1]} route
   * @param {object} [body]
   */
  async #request(route, body) {
    if (this.#asking) return;
    this.#asking = route;
    await this.#apply(act(this.#game.id, route, { body }));
    this.#asking = null;
  }

  async #askForHint() {
    const { moves } = this.#game;
    const { best } = await getAnalysis(this.#game, HINT_MS);
    if (`${this.#game.moves}` !== `${moves}`) return;
    this.#hint = best;
    this.#replay.leave();
    this.#render();
    announce(this.#aside());
  }

  /** @param {Promise<Game>} reply */
  #apply(reply) {
    return reply.then((game) => this.#live.receive(game), toastError);
  }
}
