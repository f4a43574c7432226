/** The fields of a form that choose a game and its size. Markup: parts/mode-picker.html. */

import { fill, find, findAll, findAs } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { modeTitle } from "../model/modes.js";
import { goal } from "../model/position.js";
import { modeOf } from "../model/setup.js";
import { Drawing } from "./drawing.js";
import { setValues, valuesOf } from "./forms.js";

/**
 * A variant is an option of its game, so it is not listed.
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 * @param {{hasOpening?: boolean}} options false for a board that has no players
 */
export function listModes(form, modes, { hasOpening = true } = {}) {
  const games = modes.filter(({ variant_of }) => !variant_of);
  findAs(form, "[name=game]", HTMLSelectElement).append(
    ...games.map(({ mode }) => new Option(modeTitle(mode), mode)),
    new Option(t("terms.custom_board"), "custom"),
  );
  if (!hasOpening) find(form, ".opening").remove();
}

/**
 * Sets the fields to any mode, or to "custom".
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 * @param {string} mode such as "renju" or "grid-7x6-4"
 */
export function chooseMode(form, modes, mode) {
  const [, family, width, height, connect] = mode.match(/^(\w+)-(\d+)x(\d+)-(\d+)$/) ?? [];
  const game = modes.find((named) => named.mode === mode)?.variant_of ?? mode;
  const isMost = mode === "ultimate-most";
  if (family) setValues(form, { game: "custom", family, width, height, connect });
  else
    setValues(form, {
      game,
      ultimate_rule: isMost,
      ...(game === "gomoku" && { gomoku_rule: mode }),
    });
  find(form, ".other-rules").toggleAttribute("open", isMost);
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
 * @returns {Mode | undefined}
 */
function shapeChosen(form, modes) {
  const choices = valuesOf(form);
  if (choices.game !== "custom") return modes.find(({ mode }) => mode === modeOf(choices));
  const isExact = choices.family === "exact";
  const family = isExact ? "grid" : choices.family;
  const model = modes.find((mode) => mode.family === family && mode.ranges);
  if (!model?.ranges) return undefined;
  return { ...model, ...limitSliders(form, model.ranges), rule: isExact ? "exact" : null };
}

/**
 * Brings the form into line with what has been chosen in it.
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
export function showChoices(form, modes) {
  showRelevantParts(form);
  const shape = shapeChosen(form, modes);
  if (!shape) return;
  find(form, ".picture").replaceChildren(new Drawing(shape, "marks").element);
  fill(form, { ".goal": goal(shape) });
}
