/** A game's buttons, and the offers that wait for an answer. */

import { fill, find, fromTemplate, html, icon, reconcile } from "../lib/dom.js";
import { actionsFor, isAvailable, nameOf, openOffers } from "../model/game.js";
import { gameLink, reviewLink } from "../model/links.js";
import { announce } from "./messages.js";

/**
 * @import { Action, Seat } from "../model/game.js"
 * @typedef {object} Listener
 * @property {(action: Action) => void} onAction
 * @property {(offer: Offer) => void} onDropOffer
 * @typedef {{label: string, icon?: string, primary?: boolean, link?: (game: Game) => string}} Look
 */

/** @type {Record<Action, Look>} */
const LOOKS = {
  abort: { label: "Cancel game", icon: "close" },
  resign: { label: "Resign", icon: "flag" },
  undo: { label: "Undo", icon: "undo" },
  takeback: { label: "Take back", icon: "undo" },
  draw: { label: "Offer draw", icon: "draw" },
  restart: { label: "Restart", icon: "restart" },
  hint: { label: "Hint", icon: "hint" },
  rematch: { label: "Rematch", primary: true },
  again: { label: "Play again", primary: true },
  follow: { label: "Next game", primary: true, link: (game) => gameLink(game.rematch ?? game.id) },
  review: { label: "Review", link: (game) => reviewLink(game.id) },
  new: { label: "New game", link: () => "/" },
};

/** @type {Record<Offer, {mine: string, theirs: string}>} */
const OFFERS = {
  draw: { mine: "You offered a draw.", theirs: "offers a draw." },
  takeback: { mine: "You asked to take back a move.", theirs: "asks to take back a move." },
  rematch: { mine: "You offered another game.", theirs: "wants another game." },
};

export class Controls {
  #actions;
  #offers;
  #listener;

  /**
   * @param {HTMLElement} root
   * @param {Listener} listener
   */
  constructor(root, listener) {
    this.#actions = find(root, ".actions");
    this.#offers = find(root, ".offers");
    this.#listener = listener;
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   */
  show(game, seat) {
    const actions = actionsFor(game, seat);
    reconcile(
      this.#actions,
      actions.map((action) => [action, () => this.#control(game, action)]),
    );
    for (const [index, action] of actions.entries()) {
      this.#actions.children[index].ariaDisabled = isAvailable(game, seat, action) ? null : "true";
    }
    reconcile(
      this.#offers,
      openOffers(game, seat).map(({ kind, from, mine }) => [
        `${kind} ${mine}`,
        () => this.#offer(kind, mine ? null : nameOf(game, from)),
      ]),
    );
  }

  /**
   * @param {Game} game
   * @param {Action} action
   */
  #control(game, action) {
    const look = LOOKS[action];
    const style = `button ${look.primary ? "primary" : ""} ${look.icon ? "tool" : ""}`;
    if (look.link) return html("a", { class: style, href: look.link(game) }, look.label);
    const button = html("button", { type: "button", class: style, "data-guard": "" }, look.label);
    if (look.icon) button.prepend(icon(look.icon));
    button.addEventListener("click", () => button.ariaDisabled || this.#listener.onAction(action));
    return button;
  }

  /**
   * @param {Offer} kind
   * @param {string | null} from the opponent's name, or null for one's own offer
   */
  #offer(kind, from) {
    const row = fromTemplate("offer");
    const text = from ? `${from} ${OFFERS[kind].theirs}` : OFFERS[kind].mine;
    fill(row, { p: text, ".drop": from ? "Decline" : "Withdraw" });
    announce(text);
    find(row, ".drop").addEventListener("click", () => this.#listener.onDropOffer(kind));
    find(row, ".accept").addEventListener("click", () => this.#listener.onAction(kind));
    // A rematch is accepted with the same button that offers one.
    if (!from || kind === "rematch") find(row, ".accept").remove();
    return row;
  }
}
