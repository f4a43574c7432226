/** The dialog that sets up a game. Markup: parts/new-game.html. */

import { fill, find, findAll, findAs } from "../lib/dom.js";
import { clockName } from "../model/clock.js";
import { gameLink } from "../model/links.js";
import { goal } from "../model/position.js";
import { CLOCKS, defaultsFor, LEVELS, requestFor } from "../model/setup.js";
import { createGame } from "../net/games.js";
import { Drawing } from "./drawing.js";
import { onSubmit, openDialog, setValues, valuesOf } from "./forms.js";

/**
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
function fillMenus(form, modes) {
  findAs(form, "[name=game]", HTMLSelectElement).append(
    ...modes.map(({ mode, title }) => new Option(title, mode)),
    new Option("Custom board", "custom"),
  );
  findAs(form, "[name=clock]", HTMLSelectElement).append(
    ...Object.entries(CLOCKS).map(([name, clock]) => new Option(clockName(clock), name)),
    new Option("Other total…", "total"),
    new Option("Other time a move…", "per-move"),
  );
}

/**
 * A part marked `data-when="FIELD VALUE…"` is shown, and counts, only while FIELD has such a value.
 * @param {HTMLFormElement} form
 */
function showRelevantParts(form) {
  const choices = valuesOf(form);
  for (const part of findAll(form, "[data-when]")) {
    const [field, ...values] = (part.dataset.when ?? "").split(" ");
    part.hidden = !values.includes(choices[field]);
    for (const input of findAll(part, "input, select"))
      input.toggleAttribute("disabled", part.hidden);
  }
}

/**
 * Holds the sliders to the server's ranges, and the line to what fits on the board.
 * @param {HTMLFormElement} form
 * @param {NonNullable<Mode["ranges"]>} ranges
 */
function limitSliders(form, ranges) {
  /**
   * @param {keyof typeof ranges} name
   * @param {number} most
   */
  const limit = (name, most = Infinity) => {
    const slider = findAs(form, `[name=${name}]`, HTMLInputElement);
    Object.assign(slider, { min: ranges[name].min, max: Math.min(ranges[name].max, most) });
    fill(form, { [`[name=${name}] + b`]: slider.value });
    return slider.valueAsNumber;
  };
  const [width, height] = [limit("width"), limit("height")];
  return { width, height, connect: limit("connect", Math.max(width, height)) };
}

/**
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
function update(form, modes) {
  showRelevantParts(form);
  const { game, family, level } = valuesOf(form);
  const custom = game === "custom";
  const mode = modes.find((m) => (custom ? m.family === family && m.ranges : m.mode === game));
  if (!mode) return;
  const shape = custom && mode.ranges ? { ...mode, ...limitSliders(form, mode.ranges) } : mode;
  find(form, ".picture").replaceChildren(new Drawing(shape).element);
  fill(form, { ".goal": goal(shape), ".level-name": LEVELS[Number(level) - 1] ?? "" });
}

/**
 * @param {Mode[]} modes
 * @param {{game?: string, opponent?: string}} preset
 */
export function openNewGame(modes, { game = modes[0].mode, opponent = "link" }) {
  const dialog = openDialog("new-game-dialog");
  const form = findAs(dialog, "form", HTMLFormElement);
  fillMenus(form, modes);
  setValues(form, { game, opponent, ...defaultsFor(opponent) });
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
