/** /g/{id}: a game. */

import { find } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { getGame } from "../net/games.js";
import { codeOf } from "../net/http.js";
import { loadSession } from "../net/session.js";
import { loadInto } from "../views/messages.js";
import { setTitle, startShell } from "../views/shell.js";
import { Table } from "./table.js";

const id = location.pathname.split("/")[2];
const play = find(document, ".play");

startShell();
loadInto(play, async () => {
  try {
    const [game] = await Promise.all([getGame(id), loadSession()]);
    await new Table(game).ready;
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    play.remove();
    find(document, "#missing").hidden = false;
    setTitle(t("game.title_missing"));
  }
});
