/** The parts of the game page that an invitation has no use for, so that they can load later. */

import { find } from "../../lib/dom.js";
import { other } from "../../model/position.js";
import { lazily } from "../messages.js";
import { MoveList } from "../move-list.js";
import { herald, warnOfLowTime } from "./fanfare.js";

/**
 * @import { Seat } from "../../model/game.js"
 * @typedef {object} Listener
 * @property {(ply: number) => void} onSelect asks for the position after that many moves
 * @property {() => Promise<void>} onClaim
 * @property {(reaction: string) => void} onReact
 */

const offer = find(document, ".side .notify");

/**
 * Offers notifications to a player who may well leave, in a browser that has not been asked yet.
 * @param {Game} game
 * @param {Seat} seat
 */
function offerPush({ opponent, clock, turn }, seat) {
  if (!(seat && turn && ["link", "anyone"].includes(opponent) && (!clock || clock.slow)))
    offer.hidden = true;
  else if ("PushManager" in window && Notification.permission === "default") offer.hidden = false;
}

export class UnderWay {
  #moves;
  #countdown;
  #reactions;
  warnOfLowTime = warnOfLowTime;

  /** @param {Listener} listener */
  constructor({ onSelect, onClaim, onReact }) {
    // The browser asks its question only straight after a tap, so that cannot wait for the code.
    offer.onchange = async () => {
      offer.onchange = null;
      await Notification.requestPermission();
      (await import("../meeting/notify.js")).takeOver(offer);
    };
    this.#moves = new MoveList(find(document, ".moves"), onSelect);
    this.#countdown = lazily(async () => {
      const { Countdown } = await import("./countdown.js");
      return new Countdown(find(document, ".countdown"), onClaim);
    });
    const reactions = find(document, ".reactions");
    this.#reactions = lazily(async () => {
      const { Reactions } = await import("./reactions.js");
      return new Reactions(reactions, onReact);
    });
    reactions.addEventListener("toggle", () => this.#reactions((part) => part.reveal()));
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   * @param {number} ply how many of its moves the board shows
   * @param {number | null} knownAt when the game arrived, or null if it may be out of date
   */
  show(game, seat, ply, knownAt) {
    this.#moves.show(game, ply);
    offerPush(game, seat);
    const waits = [game.first_move_ms, game.seats.x?.claim_in_ms, game.seats.o?.claim_in_ms];
    const isNeeded = waits.some((ms) => typeof ms === "number");
    this.#countdown((countdown) => countdown.show(game, seat, knownAt), isNeeded);
    const opponent = seat && seat !== "both" ? game.players[other(seat)] : null;
    find(document, ".reactions").hidden = !opponent || opponent.bot || Boolean(opponent.deleted);
  }

  /**
   * @param {Game} before
   * @param {Game} game
   * @param {Seat} seat
   */
  tell(before, game, seat) {
    herald(before, game, seat);
    const isSaid = JSON.stringify(before.reactions) !== JSON.stringify(game.reactions);
    this.#reactions((part) => part.tell(before, game, seat), isSaid);
  }
}
