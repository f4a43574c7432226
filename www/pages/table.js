/** One game being played or watched: it joins the live connection to the views. */

import { find } from "../lib/dom.js";
import { REFUSALS } from "../model/commentary.js";
import { isTurnOf, seatOf } from "../model/game.js";
import { gameLink } from "../model/links.js";
import { moverAt } from "../model/position.js";
import { act, dropOffer, getAnalysis, setLabels } from "../net/games.js";
import { codeOf, messageOf } from "../net/http.js";
import { LiveGame } from "../net/live.js";
import { currentPlayer, refreshSession, session } from "../net/session.js";
import { Board } from "../views/board.js";
import { Controls } from "../views/controls.js";
import { herald, warnOfLowTime } from "../views/fanfare.js";
import { confirmed } from "../views/forms.js";
import { showInvitation } from "../views/invitation.js";
import { announce, toast, toastError } from "../views/messages.js";
import { MoveList } from "../views/move-list.js";
import { Seats } from "../views/seats.js";
import { showAbout, showStatus } from "../views/status.js";
import { Replay } from "./replay.js";

/** @import { Action } from "../model/game.js" */

/** A bot's answer is held back this long after a move, or the two marks would seem like one. */
const BOT_PAUSE_MS = 600;
const HINT_MS = 500;

/**
 * What each button asks of the server. Where there is nobody to ask, an offer has a plainer name.
 * @type {Partial<Record<Action, Parameters<typeof act>[1]>>}
 */
const ROUTES = {
  abort: "abort",
  resign: "resign",
  draw: "draw",
  takeback: "takeback",
  undo: "takeback",
  rematch: "rematch",
  restart: "rematch",
  again: "rematch",
};

const RESIGNING = {
  question: "Resign this game?",
  consequence: "It counts as a loss.",
  verb: "Resign",
};

export class Table {
  #game;
  #live;
  #receivedAt = performance.now();
  #movedAt = -Infinity;
  #heldBack = 0;
  #acting = false;
  /** News waits meanwhile, or it would be told as to a spectator. */
  #joining = false;
  /** @type {Cell | null} */
  #pending = null;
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
    onAction: (action) => this.#act(action),
    onDropOffer: (offer) => this.#apply(dropOffer(this.#game.id, offer)),
  });

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#live = new LiveGame(game, {
      onGame: (received) => this.#receive(received, performance.now()),
      onConnection: showConnection,
    });
    session.watch(() => this.#render());
    this.#replay.followAddress(game);
    addEventListener("hashchange", () => this.#replay.followAddress(this.#game));
  }

  get #seat() {
    return seatOf(this.#game, currentPlayer());
  }

  /**
   * @param {Game} game
   * @param {number} receivedAt
   */
  #receive(game, receivedAt) {
    if (this.#joining) return;
    const before = this.#game;
    const byBot = game.ply > before.ply && game.players[moverAt(game, game.ply - 1)]?.bot;
    const pauseMs = byBot ? this.#movedAt + BOT_PAUSE_MS - performance.now() : 0;
    clearTimeout(this.#heldBack);
    if (pauseMs > 0) {
      this.#heldBack = setTimeout(() => this.#receive(game, receivedAt), pauseMs);
      return;
    }
    this.#game = game;
    this.#receivedAt = receivedAt;
    if (game.ply !== before.ply || game.status !== before.status) {
      this.#pending = null;
      this.#hint = null;
      // A spectator may go on looking back. A player must see what has happened.
      if (this.#seat || game.ply < before.ply) this.#replay.leave();
    }
    this.#render();
    herald(before, game, this.#seat);
    if (game.rematch && !before.rematch && this.#seat) location.assign(gameLink(game.rematch));
  }

  #render() {
    const [game, seat] = [this.#game, this.#seat];
    const earlier = this.#replay.position;
    const ply = this.#replay.ply ?? game.ply;
    const keyboardAt = document.querySelector(":focus-visible");
    this.#board.show(earlier ?? game, {
      playable: !earlier && !this.#pending && isTurnOf(game, seat),
      pending: earlier ? null : this.#pending,
      highlights: this.#hint && !earlier ? { [this.#hint]: "good" } : {},
    });
    this.#seats.show(game, seat, this.#receivedAt);
    this.#controls.show(game, seat);
    showStatus(game, seat, this.#aside());
    showInvitation(find(document, ".waiting"), game, seat, (name) => this.#join(name));
    showAbout(game, ply);
    this.#moves.show(game, ply);
    if (keyboardAt && !keyboardAt.isConnected) this.#board.focus();
  }

  /** What the visitor is in the middle of, if anything. */
  #aside() {
    if (this.#replay.ply !== null) return `Showing move ${this.#replay.ply} of ${this.#game.ply}.`;
    if (this.#armed) return `Tap ${this.#armed} again to play it.`;
    return this.#hint ? `Hint: try ${this.#hint}.` : "";
  }

  /** @param {Cell} cell */
  async #play(cell) {
    const [game, seat] = [this.#game, this.#seat];
    if (this.#replay.ply !== null) return this.#replay.leave();
    if (this.#pending) return;
    if (!seat)
      return toast(game.status === "waiting" ? "Take the free seat first." : REFUSALS.not_a_player);
    // Sent out of turn, a move could be resent into the turn that follows.
    if (game.turn && !isTurnOf(game, seat)) return toast(REFUSALS.not_your_turn);
    this.#pending = game.legal.includes(cell) ? cell : null;
    this.#movedAt = performance.now();
    this.#render();
    try {
      await this.#live.play({ move: cell, ply: game.ply });
    } catch (error) {
      toast(REFUSALS[codeOf(error)] ?? messageOf(error));
      if (this.#pending === cell) this.#pending = null;
      this.#render();
    }
  }

  /** @param {string} name */
  async #join(name) {
    this.#joining = true;
    try {
      this.#live.receive(await act(this.#game.id, "join", { body: name ? { name } : {} }));
      const { player } = await refreshSession();
      if (!player) toast("This browser refuses cookies, so it cannot keep your seat.");
    } finally {
      this.#joining = false;
      this.#receive(this.#live.game, performance.now());
    }
  }

  /** @param {Action} action */
  async #act(action) {
    if (this.#acting) return;
    if (action === "resign" && !(await confirmed(RESIGNING))) return;
    this.#acting = true;
    const route = ROUTES[action];
    await (route ? this.#apply(act(this.#game.id, route)) : this.#askForHint().catch(toastError));
    this.#acting = false;
  }

  async #askForHint() {
    const { version } = this.#game;
    const { best } = await getAnalysis(this.#game, HINT_MS);
    if (this.#game.version !== version) return;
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

/** @param {boolean} online */
function showConnection(online) {
  const banner = find(document, ".offline");
  if (banner.hidden === online) return;
  banner.hidden = online;
  announce(online ? "Back online." : "You are offline. Reconnecting.");
}
