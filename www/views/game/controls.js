/** A game's buttons, the offers that wait for an answer, and what became of the last one. */

import { fill, find, fromTemplate, html, icon, reconcile } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { actionsFor, isAvailable, needsQuestion, openOffers } from "../../model/actions.js";
import { answerToOffer, sideName, who } from "../../model/commentary.js";
import { isTurnOf, nameOf } from "../../model/game.js";
import { gameLink, reviewLink, tournamentLink } from "../../model/links.js";
import { confirmed } from "../forms.js";
import { announce } from "../messages.js";

/**
 * @import { Action } from "../../model/actions.js"
 * @import { Seat } from "../../model/game.js"
 * @typedef {Parameters<typeof import("../../net/games.js").act>[1]} Route
 * @typedef {object} Listener
 * @property {(route: Route, body?: object) => Promise<void>} onRequest
 * @property {(offer: Offer) => Promise<void>} onDropOffer
 * @property {() => Promise<void>} onHint
 * @typedef {{route?: Route, link?: (game: Game) => string, icon?: string, primary?: boolean}} Kind
 */

/**
 * Where there is nobody to ask, an offer has a plainer name.
 * @type {Record<Action, Kind>}
 */
const KINDS = {
  abort: { route: "abort", icon: "close" },
  drop: { route: "abort", icon: "close" },
  resign: { route: "resign", icon: "flag" },
  undo: { route: "takeback", icon: "undo" },
  takeback: { route: "takeback", icon: "undo" },
  draw: { route: "draw", icon: "draw" },
  restart: { route: "rematch", icon: "restart" },
  hint: { icon: "hint" },
  rematch: { route: "rematch", primary: true },
  again: { route: "rematch", primary: true },
  follow: { link: (game) => gameLink(game.rematch ?? game.id), primary: true },
  review: { link: (game) => reviewLink(game.id) },
  standings: { link: (game) => tournamentLink(game.tournament ?? ""), icon: "cup" },
  tournament: { link: (game) => tournamentLink(game.tournament ?? ""), primary: true },
  new: { link: () => "/" },
};

/**
 * @param {string} label
 * @param {string} style
 * @param {() => Promise<unknown>} task
 */
function button(label, style, task) {
  const element = html("button", { type: "button", class: `button ${style}` }, label);
  onPress(element, async () => element.hasAttribute("aria-disabled") || task());
  return element;
}

export class Controls {
  #root;
  #listener;
  /** @type {Game | null} */
  #game = null;
  /** @type {{action: Action, moot: AbortController} | null} what the player is being asked about */
  #question = null;

  /**
   * @param {HTMLElement} root
   * @param {Listener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   */
  show(game, seat) {
    this.#game = game;
    const actions = actionsFor(game, seat);
    const row = find(this.#root, ".actions");
    reconcile(
      row,
      actions.map((action) => [action, () => this.#control(game, action)]),
    );
    for (const [index, action] of actions.entries()) {
      if (isAvailable(game, seat, action)) row.children[index].removeAttribute("aria-disabled");
      else row.children[index].setAttribute("aria-disabled", "true");
    }
    if (this.#question && !actions.includes(this.#question.action)) this.#question.moot.abort();

    const choices = isTurnOf(game, seat) ? game.choices : [];
    reconcile(
      find(this.#root, ".choices"),
      choices.map((choice) => [choice, () => this.#choice(game, choice)]),
    );
    this.#showOffers(game, seat);
  }

  /**
   * @param {Game} game
   * @param {Seat} seat
   */
  #showOffers(game, seat) {
    /** @type {[string, () => Element][]} */
    const rows = openOffers(game, seat).map(({ kind, from }) => {
      const text = t(`game.offer.${kind}.open.${who(seat, from)}`, { name: nameOf(game, from) });
      return [text, () => this.#offer(kind, text, from === seat)];
    });
    const answer = answerToOffer(game, seat);
    if (answer) rows.push([answer, () => html("p", { class: "answer" }, answer)]);
    reconcile(find(this.#root, ".offers"), rows);
  }

  /**
   * @param {Game} game
   * @param {Action} action
   */
  #control(game, action) {
    const kind = KINDS[action];
    const label = t(`game.action.${action}`);
    const style = kind.primary ? "primary" : kind.icon ? "tool" : "";
    const control = kind.link
      ? html("a", { class: `button ${style}`, href: kind.link(game) }, label)
      : button(label, style, () => this.#act(action));
    if (kind.icon) control.prepend(icon(kind.icon));
    return control;
  }

  /** @param {Action} action */
  async #act(action) {
    const { route } = KINDS[action];
    const game = this.#game;
    if (!route || !game) return this.#listener.onHint();
    if (needsQuestion(game, action) && !(await this.#ask(action))) return;
    // A rematch is accepted with the button that offers one.
    const accepts = action === "rematch" && game.offers.rematch;
    await this.#listener.onRequest(route, accepts ? { accept: true } : undefined);
  }

  /** @param {Action} action */
  #ask(action) {
    this.#question = { action, moot: new AbortController() };
    const words = {
      question: t(`game.ask.${action}.question`),
      consequence: t(`game.ask.${action}.consequence`),
      verb: t(`game.action.${action}`),
    };
    return confirmed(words, this.#question.moot.signal);
  }

  /**
   * @param {Game} game
   * @param {Game["choices"][number]} choice
   */
  #choice(game, choice) {
    const choose = () => this.#listener.onRequest("choice", { choice });
    if (choice === "more") return button(t("game.swap2.add"), "", choose);
    const label = t("game.swap2.take", { side: sideName(game, choice) });
    const control = button(label, `primary ${choice}`, choose);
    control.prepend(icon(choice));
    return control;
  }

  /**
   * @param {Offer} kind
   * @param {string} text
   * @param {boolean} isOwn
   */
  #offer(kind, text, isOwn) {
    const row = fromTemplate("offer");
    fill(row, { p: text, ".drop": isOwn ? t("game.offer.withdraw") : t("game.offer.decline") });
    announce(text);
    onPress(find(row, ".drop"), () => this.#listener.onDropOffer(kind));
    onPress(find(row, ".accept"), () => this.#listener.onRequest(kind, { accept: true }));
    if (isOwn || kind === "rematch") find(row, ".accept").remove();
    return row;
  }
}
