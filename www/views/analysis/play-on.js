/** Starting a game from the position on the analysis board, through the usual dialog. */

import { fill, find, findAs, html } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { t } from "../../lib/words.js";
import { MARKS } from "../../model/position.js";
import { namesOfSides } from "../../model/sides.js";
import { picture } from "../drawing.js";
import { setValues } from "../forms.js";
import { toast } from "../messages.js";
import { setUpGame } from "../new-game.js";

/**
 * Leaves only the choices that such a game has, and offers the side that is to move.
 * @param {HTMLDialogElement} dialog
 * @param {Position} position
 * @param {Mark} turn
 */
function adapt(dialog, position, turn) {
  const form = findAs(dialog, "form", HTMLFormElement);
  const sides = namesOfSides(position, settings.value.pieces);
  const about = html(
    "div",
    { class: "chosen" },
    html("span", {}, picture(position)),
    html("p", { class: "hint" }, t("analysis.play_on.about", { mark: sides[turn] })),
  );
  const rules = find(form, ".rules");
  rules.hidden = true;
  rules.after(about);
  for (const unfit of ["[value=anyone]", "[name=rated]"])
    find(form, unfit).closest("label")?.remove();

  fill(dialog, { h2: t("analysis.play_on.title") });
  for (const mark of MARKS) fill(form, { [`[name=mark][value=${mark}] + span`]: sides[mark] });
  setValues(form, { mark: turn });
  return { mode: position.mode, first: position.first, moves: position.moves };
}

/** @param {Position} position */
export function playOn(position) {
  const { turn } = position;
  if (!turn) return toast(t("analysis.play_on.over"));
  setUpGame({ opponent: "bot", adapt: (dialog) => adapt(dialog, position, turn) });
}
