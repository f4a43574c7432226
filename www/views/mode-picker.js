/** The fields of a form that choose a game and its size. Markup: parts/mode-picker.html. */

import { fill, find, findAll, findAs } from "../lib/dom.js";
import { goal } from "../model/position.js";
import { Drawing } from "./drawing.js";
import { valuesOf } from "./forms.js";

/**
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
export function listModes(form, modes) {
  findAs(form, "[name=game]", HTMLSelectElement).append(
    ...modes.map(({ mode, title }) => new Option(title, mode)),
    new Option("Custom board", "custom"),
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
 * Brings the form into line with what has been chosen in it.
 * @param {HTMLFormElement} form
 * @param {Mode[]} modes
 */
export function showChoices(form, modes) {
  showRelevantParts(form);
  const { game, family } = valuesOf(form);
  const custom = game === "custom";
  const mode = modes.find((m) => (custom ? m.family === family && m.ranges : m.mode === game));
  if (!mode) return;
  const shape = custom && mode.ranges ? { ...mode, ...limitSliders(form, mode.ranges) } : mode;
  find(form, ".picture").replaceChildren(new Drawing(shape).element);
  fill(form, { ".goal": goal(shape) });
}
