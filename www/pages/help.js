/** /help: the server plays out each figure's moves, so a picture cannot break the rules. */

import { find, findAll } from "../lib/dom.js";
import { getPosition } from "../net/games.js";
import { picture } from "../views/drawing.js";
import { loadInto } from "../views/messages.js";
import { startShell } from "../views/shell.js";

/** @param {HTMLElement} figure */
async function illustrate(figure) {
  const { mode = "", moves = "", preview } = figure.dataset;
  const position = await getPosition({ mode, first: "x", moves: moves.split(" ") });
  find(figure, ".picture").replaceChildren(picture(position, preview));
}

startShell();
loadInto(find(document, "#pictures"), async () => {
  await Promise.all(findAll(document, "figure").map(illustrate));
});
