/** The few fixed things that two players can say to each other. */

import { findAll, findAs } from "../../lib/dom.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { t } from "../../lib/words.js";
import { nameOf } from "../../model/game.js";
import { MARKS } from "../../model/position.js";
import { toast } from "../messages.js";

/** @import { Seat } from "../../model/game.js" */

export class Reactions {
  #root;

  /**
   * @param {HTMLElement} root a `<details>`
   * @param {(reaction: string) => void} onReact
   */
  constructor(root, onReact) {
    this.#root = root;
    for (const button of findAll(root, "[data-reaction]")) {
      const { reaction = "" } = button.dataset;
      button.addEventListener("click", () => {
        root.removeAttribute("open");
        root.querySelector("summary")?.focus();
        onReact(reaction);
      });
    }
    const hear = findAs(root, "input", HTMLInputElement);
    hear.addEventListener("change", () => changeSettings({ reactions: hear.checked }));
    settings.watch(({ reactions }) => Object.assign(hear, { checked: reactions }));
  }

  /** The controls stay hidden until this code has come to make them work. */
  reveal() {
    for (const part of findAll(this.#root, "[hidden]")) part.hidden = false;
  }

  /**
   * Shows a player what has just been said.
   * @param {Game} before
   * @param {Game} game
   * @param {Seat} seat
   */
  tell(before, game, seat) {
    // Swap2 can exchange the seats, and what was said goes with them.
    if (!seat || before.players.x?.id !== game.players.x?.id) return;
    const said = MARKS.flatMap((mark) => {
      const latest = game.reactions[mark];
      const isNew = latest && latest.count !== before.reactions[mark]?.count;
      if (!isNew || (mark !== seat && !settings.value.reactions)) return [];
      const words = t(`game.reaction.${latest.reaction}`);
      return t("game.said", { name: nameOf(game, mark), words });
    });
    if (said.length > 0) toast(said.join(" · "));
  }
}
