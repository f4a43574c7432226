/** The dialog that sets up a game. Markup: parts/new-game.html. */

import { fill, find, findAs } from "../lib/dom.js";
import { clockName } from "../model/clock.js";
import { gameLink } from "../model/links.js";
import { CLOCKS, defaultsFor, LEVELS, requestFor } from "../model/setup.js";
import { createGame } from "../net/games.js";
import { onSubmit, openDialog, setValues, valuesOf } from "./forms.js";
import { chooseMode, listModes, showChoices } from "./mode-picker.js";

/** @param {HTMLFormElement} form */
function listClocks(form) {
  findAs(form, "[name=clock]", HTMLSelectElement).append(
    ...Object.entries(CLOCKS).map(([name, clock]) => new Option(clockName(clock), name)),
    new Option("Other total…", "total"),
    new Option("Other time a move…", "per-move"),
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
function update(form, modes) {
  showChoices(form, modes);
  fill(form, { ".level-name": LEVELS[Number(valuesOf(form).level) - 1] ?? "" });
}

/**
 * @param {Mode[]} modes
 * @param {{game?: string, opponent?: string}} preset
 */
export function openNewGame(modes, { game = modes[0].mode, opponent = "link" }) {
  const dialog = openDialog("new-game-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  listModes(form, modes);
  listClocks(form);
  chooseMode(form, modes, game);
  setValues(form, { opponent, ...defaultsFor(opponent) });
  update(form, modes);
  find(form, "[type=submit]").focus({ preventScroll: true });

  /** A change of opponent brings its defaults, but never undoes what the player chose. */
  const touched = new Set();
  form.addEventListener("input", ({ target }) => {
    touched.add(target instanceof Element && target.getAttribute("name"));
    const defaults = Object.entries(defaultsFor(valuesOf(form).opponent));
    setValues(form, Object.fromEntries(defaults.filter(([name]) => !touched.has(name))));
    update(form, modes);
  });
  onSubmit(form, async (choices) => {
    const { id } = await createGame(requestFor(choices));
    dialog.close();
    location.assign(gameLink(id));
  });
}
