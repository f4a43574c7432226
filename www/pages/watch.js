/** /watch: the public games in play, as live boards. */

import { find } from "../lib/dom.js";
import { getLobby } from "../net/games.js";
import { follow } from "../net/topics.js";
import { LiveBoards } from "../views/meeting/live-boards.js";
import { loadInto } from "../views/messages.js";
import { startShell } from "../views/shell.js";

const BOARDS_SHOWN = 24;

const region = find(document, "#in-play");
const boards = new LiveBoards(find(region, "ul"), BOARDS_SHOWN, (count) => {
  find(region, ".empty").hidden = count > 0;
});

startShell();
loadInto(region, async () => {
  boards.show((await getLobby()).playing);
  follow("lobby", { onState: ({ playing }) => boards.show(playing) });
});
