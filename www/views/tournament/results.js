/** A tournament's standings and its list of games. The organiser gets a button on each row. */

import { fill, find, fromTemplate, html, icon, reconcile } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { gameLink } from "../../model/links.js";
import { shownName } from "../../model/names.js";
import { asShown, gamesInPlay, namesIn, pointsText, resultText } from "../../model/tournament.js";

/** How many rows each list has until the visitor asks for all. */
const FIRST_ENTRANTS = 50;
const FIRST_GAMES = 30;

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function editButton(label, onClick) {
  const attributes = { type: "button", class: "round", "aria-label": label, title: label };
  const button = html("button", attributes, icon("sliders"));
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {Entrant} entrant
 * @param {boolean} own
 */
function badgeOf({ presence, bot }, own) {
  if (presence !== "present") return t(`tournament.badge.${presence}`);
  if (own) return t("tournament.badge.own");
  return bot ? t("tournament.badge.bot") : "";
}

export class Results {
  #events;
  #standings = find(document, "#standings");
  #games = find(document, "#games");
  /** @type {Set<HTMLElement>} */
  #expanded = new Set();
  #showAgain = () => {};

  /** @param {{onEntrant: (entrant: Entrant) => void, onGame: (game: Pairing) => void}} events */
  constructor(events) {
    this.#events = events;
    for (const section of [this.#standings, this.#games]) {
      find(section, ".show-all").addEventListener("click", () => {
        this.#expanded.add(section);
        this.#showAgain();
      });
    }
  }

  /**
   * @param {Tournament} tournament
   * @param {string | undefined} playerId the visitor's
   */
  show(tournament, playerId) {
    this.#showAgain = () => this.show(tournament, playerId);
    const editable = tournament.organiser === playerId;
    this.#showStandings(tournament, playerId, editable);
    this.#showGames(tournament, editable);
  }

  /**
   * @template T
   * @param {HTMLElement} section
   * @param {T[]} items
   * @param {(item: T, index: number) => boolean} comesFirst
   */
  #shorten(section, items, comesFirst) {
    const shown = this.#expanded.has(section) ? items : items.filter(comesFirst);
    find(section, ".show-all").hidden = shown.length === items.length;
    return shown;
  }

  /**
   * @param {Tournament} tournament
   * @param {string | undefined} playerId
   * @param {boolean} editable
   */
  #showStandings({ standings, system, status }, playerId, editable) {
    const section = this.#standings;
    section.classList.toggle("editable", editable);
    section.dataset.system = system;
    find(section, ".empty").hidden = standings.length > 0;
    find(section, "table").hidden = standings.length === 0;
    fill(section, { ".scoring": t(`tournament.tie_break.${system}`) });

    const shown = this.#shorten(
      section,
      standings,
      ({ player_id }, index) => index < FIRST_ENTRANTS || player_id === playerId,
    );
    reconcile(
      find(section, "tbody"),
      shown
        .map((entrant) => asShown(entrant, status))
        .map((entrant) => [
          JSON.stringify([entrant, playerId]),
          () => this.#entrantRow(entrant, entrant.player_id === playerId),
        ]),
    );
  }

  /**
   * @param {Entrant} entrant
   * @param {boolean} own
   */
  #entrantRow(entrant, own) {
    const { rank, name, points, wins, draws, losses, tie_break } = entrant;
    const row = fromTemplate("entrant-row");
    row.classList.toggle("own", own);
    if (points > 0) row.dataset.rank = `${rank}`;
    fill(row, {
      ".rank": rank,
      bdi: shownName(name),
      ".badge": badgeOf(entrant, own),
      ".points": pointsText(points),
      ".tie-break": pointsText(tie_break),
      ".record": `${wins}–${draws}–${losses}`,
    });
    find(row, ".edit").append(
      editButton(t("tournament.edit_entrant", { name: shownName(name) }), () =>
        this.#events.onEntrant(entrant),
      ),
    );
    return row;
  }

  /**
   * @param {Tournament} tournament
   * @param {boolean} editable
   */
  #showGames(tournament, editable) {
    const nameOf = namesIn(tournament);
    const ended = tournament.games.filter(({ status }) => status !== "playing").reverse();
    const games = [...gamesInPlay(tournament), ...ended];
    this.#games.hidden = games.length === 0;
    reconcile(
      find(this.#games, "ul"),
      this.#shorten(this.#games, games, (_, index) => index < FIRST_GAMES).map((game) => {
        const names = { x: nameOf(game.x), o: nameOf(game.o) };
        return [
          JSON.stringify([game, names, editable]),
          () => this.#gameRow(game, names, editable),
        ];
      }),
    );
  }

  /**
   * @param {Pairing} game
   * @param {Record<Mark, string>} names
   * @param {boolean} editable
   */
  #gameRow(game, names, editable) {
    const row = fromTemplate("pairing-row");
    find(row, "a").setAttribute("href", gameLink(game.id));
    fill(row, { ".x bdi": names.x, ".o bdi": names.o, ".badge": resultText(game) });
    if (game.winner) find(row, `.${game.winner}`).classList.add("winner");
    if (game.status === "playing") find(row, ".badge").dataset.tone = "urgent";
    else if (editable)
      row.append(editButton(t("tournament.edit_result", names), () => this.#events.onGame(game)));
    return row;
  }
}
