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
import { Seats } from "../views/game/seats.js";
import { showAbout, showConnection, showStatus } from "../views/game/status.js";
import { announce, lazily, toast, toastError } from "../views/messages.js";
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
  /** @type {Set<Parameters<typeof act>[1]>} the requests that are under way */
  #asking = new Set();
  /** News waits meanwhile, or it would be told as to a spectator. */
  #joining = false;
  /** @type {Cell | null} */
  #armed = null;
  /** @type {Cell | null} */
  #hint = null;

  #replay = new Replay(() => this.#render());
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
    onLowTime: () => {
      if (isTurnOf(this.#game, this.#seat)) this.#underWay((parts) => parts.warnOfLowTime());
    },
  });
  #controls = new Controls(find(document, ".side"), {
    onRequest: (route, body) => this.#request(route, body),
    onDropOffer: (offer) => this.#apply(dropOffer(this.#game.id, offer)),
    onHint: () => this.#askForHint().catch(toastError),
  });
  #invitation = lazily(() => import("../views/game/invitation.js"));
  #underWay = lazily(async () => {
    const { UnderWay } = await import("../views/game/under-way.js");
    return new UnderWay({
      onSelect: (ply) => this.#replay.goTo(this.#game, ply),
      onClaim: () => this.#request("claim"),
      onReact: (reaction) => this.#apply(act(this.#game.id, "reactions", { body: { reaction } })),
    });
  });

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
    /** Settles once every part of the page is drawn. */
    this.ready = this.#render();
  }

  get #seat() {
    return seatOf(this.#game, currentPlayer());
  }

  /** A move withdraws its player's offer of a draw, unless it repeats the offer. */
  get #offersDraw() {
    const { draw } = this.#game.offers;
    return draw ? draw === this.#seat : this.#asking.has("draw");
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
    const seat = this.#seat;
    this.#underWay((parts) => parts.tell(before, game, seat), game.version > before.version);
    if (game.rematch && !before.rematch && seat) location.assign(gameLink(game.rematch));
  }

  async #render() {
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
    showStatus(game, seat, this.#aside());
    showAbout(game, ply);

    const isWaiting = game.status === "waiting";
    await Promise.all([
      this.#invitation(({ showInvitation }) => {
        showInvitation(find(document, ".waiting"), game, seat, (name) => this.#join(name));
      }, isWaiting),
      this.#underWay((parts) => parts.show(game, seat, ply, knownAt), !isWaiting),
    ]);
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
    if (this.#asking.has(route)) return;
    this.#asking.add(route);
    await this.#apply(act(this.#game.id, route, { body }));
    this.#asking.delete(route);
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
