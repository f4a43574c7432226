/** The visitor's own place in a tournament: joining it, waiting, leaving and coming back. */

import { find, findAs, setText } from "../../lib/dom.js";
import { onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { gameLink } from "../../model/links.js";
import { entrantOf, openGameOf, situationOf } from "../../model/tournament.js";
import { refreshSession } from "../../net/session.js";
import { actOnTournament } from "../../net/tournaments.js";
import { onSubmit } from "../forms.js";
import { toastError } from "../messages.js";

export class Place {
  #panel = find(document, "#place");
  #form = findAs(this.#panel, "form", HTMLFormElement);
  #name = findAs(this.#form, "[name=name]", HTMLInputElement);
  /** An organiser seldom plays, so their form stays out of the way until they ask for it. */
  #wantsToPlay = false;

  /**
   * @param {string} id
   * @param {(tournament: Tournament) => void} receive takes each reply
   */
  constructor(id, receive) {
    onSubmit(this.#form, async ({ name }) => {
      const tournament = await actOnTournament(id, "join", name ? { name } : {});
      const { player } = await refreshSession();
      receive(tournament);
      return player ? "" : t("tournament.no_cookies");
    });
    for (const verb of /** @type {const} */ (["join", "leave"])) {
      const button = find(this.#panel, `[data-verb=${verb}]`);
      onPress(button, () => actOnTournament(id, verb).then(receive, toastError));
    }
    find(document, ".play-too").addEventListener("click", () => {
      this.#wantsToPlay = true;
      this.#panel.hidden = false;
      find(document, ".play-too").hidden = true;
      this.#name.focus();
    });
  }

  /**
   * @param {Tournament} tournament
   * @param {Player | null} player the visitor
   */
  show(tournament, player) {
    const situation = situationOf(tournament, player?.id);
    const canJoin = situation === "outside";
    const standsAside = tournament.organiser === player?.id && !this.#wantsToPlay;
    const isOutside = canJoin || situation === "late";
    this.#panel.hidden = situation === "none" || (isOutside && standsAside);
    find(document, ".play-too").hidden = !(canJoin && standsAside);

    this.#form.hidden = !canJoin;
    this.#name.disabled = find(this.#form, ".field").hidden = tournament.made_up_names;
    this.#name.defaultValue = player && !player.guest ? player.name : "";
    find(this.#form, ".hint").hidden = !tournament.made_up_names;

    const args = { ...entrantOf(tournament, player?.id), entrants: tournament.entrants };
    const hasSentence = !canJoin && situation !== "none";
    setText(
      find(this.#panel, ".situation"),
      hasSentence ? t(`tournament.own.${situation}`, args) : "",
    );

    const sitsOut = situation === "away" || situation === "left";
    const isDone = ["playing", "last_games", "finished"].includes(situation);
    find(this.#panel, "[data-verb=join]").hidden = !sitsOut;
    find(this.#panel, "[data-verb=leave]").hidden = isOutside || sitsOut || isDone;

    const game = openGameOf(tournament, player?.id);
    const link = findAs(this.#panel, ".to-game", HTMLAnchorElement);
    link.hidden = !game;
    if (game) link.href = gameLink(game.id);
  }
}
