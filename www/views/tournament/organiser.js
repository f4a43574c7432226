/** The organiser's buttons and dialogs. */

import { fill, find, findAll, findAs } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { namesIn } from "../../model/tournament.js";
import {
  actOnTournament,
  correctResult,
  removeEntrant,
  renameEntrant,
} from "../../net/tournaments.js";
import { confirmed, onSubmit, openDialog, setValues } from "../forms.js";
import { toastError } from "../messages.js";

/**
 * @param {"finish" | "remove"} what
 * @param {{name?: string}} args
 */
const agrees = (what, args = {}) =>
  confirmed({
    question: t(`tournament.confirm.${what}.question`, args),
    consequence: t(`tournament.confirm.${what}.consequence`),
    verb: t(`tournament.confirm.${what}.verb`),
  });

export class Organiser {
  #id;
  #receive;
  #panel = find(document, "#organiser");

  /**
   * @param {string} id
   * @param {(tournament: Tournament) => void} receive takes each reply
   */
  constructor(id, receive) {
    this.#id = id;
    this.#receive = receive;
    for (const button of findAll(this.#panel, "[data-verb]")) {
      const verb = /** @type {"start" | "pause" | "finish"} */ (button.dataset.verb);
      onPress(button, async () => {
        if (verb !== "finish" || (await agrees("finish")))
          await actOnTournament(id, verb).then(receive, toastError);
      });
    }
  }

  /**
   * @param {Tournament} tournament
   * @param {string | undefined} playerId the visitor's
   */
  show({ organiser, status }, playerId) {
    this.#panel.hidden = organiser !== playerId;
    for (const button of findAll(this.#panel, "[data-verb]"))
      button.hidden = !button.dataset.during?.includes(status);
  }

  /** @param {Entrant} entrant */
  editEntrant({ player_id, name }) {
    const dialog = openDialog("entrant-dialog");
    const form = findAs(dialog, "form", HTMLFormElement);
    setValues(form, { name });
    findAs(form, "input", HTMLInputElement).select();
    onSubmit(form, async (values) => {
      this.#receive(await renameEntrant(this.#id, player_id, values.name));
      dialog.close();
    });
    onPress(find(dialog, ".remove"), async () => {
      dialog.close();
      if (await agrees("remove", { name }))
        await removeEntrant(this.#id, player_id).then(this.#receive, toastError);
    });
  }

  /**
   * @param {Tournament} tournament
   * @param {Pairing} game
   */
  editResult(tournament, game) {
    const nameOf = namesIn(tournament);
    const dialog = openDialog("result-dialog");
    fill(dialog, {
      "[data-close=x]": t("tournament.won_by", { name: nameOf(game.x) }),
      "[data-close=o]": t("tournament.won_by", { name: nameOf(game.o) }),
    });
    find(dialog, "[data-close=played]").hidden = !game.corrected;
    dialog.addEventListener("close", () => {
      const result = dialog.returnValue;
      if (result) correctResult(this.#id, game.id, result).then(this.#receive, toastError);
    });
  }
}
