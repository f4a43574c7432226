/** The start page's cards, one for each game. Markup: index.html. */

import { fill, find, fromTemplate } from "../../lib/dom.js";
import { hasSentence, t } from "../../lib/words.js";
import { modeTitle } from "../../model/modes.js";
import { goal } from "../../model/position.js";
import { exampleOf } from "../../model/showcase.js";
import { PositionCache } from "../../net/positions.js";
import { picture } from "../drawing.js";

const examples = new PositionCache();

/**
 * @param {HTMLElement} frame
 * @param {string} mode
 */
export async function illustrate(frame, mode) {
  // A card works without its picture, so a failure here is not worth a message.
  const position = await examples.at(exampleOf(mode)).catch(() => null);
  if (position) frame.replaceChildren(picture(position));
}

/**
 * @param {Mode[]} modes
 * @param {(game: string) => void} onChoose
 */
export function modeCards(modes, onChoose) {
  /** @type {(game: string, title: string, pitch: string) => HTMLElement} */
  const card = (game, title, pitch) => {
    const item = fromTemplate("mode-card");
    fill(item, { strong: title, ".hint": pitch });
    find(item, "button").addEventListener("click", () => onChoose(game));
    illustrate(find(item, ".picture"), game);
    return item;
  };
  /** @param {Mode} mode */
  const pitchOf = (mode) =>
    hasSentence(`start.pitch.${mode.mode}`) ? t(`start.pitch.${mode.mode}`) : goal(mode);
  return [
    ...modes
      .filter((mode) => !mode.variant_of)
      .map((mode) => card(mode.mode, modeTitle(mode.mode), pitchOf(mode))),
    card("custom", t("start.custom"), t("start.pitch.custom")),
  ];
}
