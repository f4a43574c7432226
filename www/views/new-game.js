/** The dialog that sets up a game or a challenge. Markup: parts/new-game.html. */

import { fill, find, findAs } from "../lib/dom.js";
import { leaveFor } from "../lib/guard.js";
import { t } from "../lib/words.js";
import { clockName } from "../model/clock.js";
import { gameLink } from "../model/links.js";
import { CLOCKS, defaultsFor, requestFor } from "../model/setup.js";
import { createGame, getModes } from "../net/games.js";
import { onSubmit, openDialog, setValues, valuesOf } from "./forms.js";
import { awaitGame } from "./meeting/awaited.js";
import { toastError } from "./messages.js";
import { chooseMode, listModes, showChoices } from "./mode-picker.js";

/**
 * @typedef {object} Preset
 * @property {string} [game]
 * @property {string} [opponent]
 * @property {string} [invitee]
 * @property {(dialog: HTMLDialogElement) => NewGame} [adapt] takes choices out of the dialog, and
 *   returns the fields that stand in for them
 */

/** @param {HTMLFormElement} form */
function listClocks(form) {
  findAs(form, "[name=clock]", HTMLSelectElement).append(
    ...Object.entries(CLOCKS).map(([name, clock]) => new Option(clockName(clock), name)),
    new Option(t("setup.other_total"), "total"),
    new Option(t("setup.other_per_move"), "per-move"),
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
function update(form, modes) {
  showChoices(form, modes);
  const { level = "3", invitee } = valuesOf(form);
  fill(form, {
    ".level-name": t(`setup.level.${level}`),
    "[type=submit]": invitee?.trim() ? t("setup.send") : t("setup.start"),
  });
}

/**
 * @param {Mode[]} modes
 * @param {Preset} preset
 */
function openNewGame(modes, { game = modes[0].mode, opponent = "link", invitee = "", adapt }) {
  const dialog = openDialog("new-game-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  listModes(form, modes);
  listClocks(form);
  chooseMode(form, modes, game);
  // An address can name a game that does not exist.
  if (!valuesOf(form).game) chooseMode(form, modes, modes[0].mode);
  setValues(form, { opponent, invitee, ...defaultsFor(opponent) });
  if (invitee) fill(dialog, { h2: t("meeting.challenge_name", { name: invitee }) });
  form.classList.toggle("to-invitee", Boolean(invitee));
  const settled = adapt?.(dialog);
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
    const { id, status } = await createGame({
      ...requestFor(choices),
      ...settled,
      invitee: choices.invitee?.trim() || undefined,
    });
    if (status === "waiting") awaitGame(id);
    dialog.close();
    await leaveFor(gameLink(id));
  });
}

/** @param {Preset} preset */
export const setUpGame = (preset) =>
  getModes().then((modes) => {
    // A second tap may have come while the modes were on their way.
    if (!document.querySelector("[open] form.new-game")) openNewGame(modes, preset);
  }, toastError);
