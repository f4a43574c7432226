/** /t/{id}/projector: a tournament on one screen, to be read from the back of a room. */

import { fill, find, html, reconcile, setText } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { tournamentLink } from "../model/links.js";
import { shownName } from "../model/names.js";
import { asShown, pointsText } from "../model/tournament.js";
import { session } from "../net/session.js";
import { loadInto } from "../views/messages.js";
import { startShell } from "../views/shell.js";
import { BoardWall } from "../views/tournament/board-wall.js";
import { Organiser } from "../views/tournament/organiser.js";
import { followTournament, showInvitation } from "../views/tournament/overview.js";

const ROWS_IN_A_COLUMN = 16;
const MAX_ROWS = 2 * ROWS_IN_A_COLUMN;

const id = location.pathname.split("/")[2];
const boards = new BoardWall(find(document, ".board-wall"));
/** @type {Tournament | null} */
let shown = null;

/** @param {Entrant} entrant */
const row = ({ rank, name, points, presence }) =>
  html(
    "li",
    { class: presence, "data-rank": points > 0 ? rank : "" },
    html("span", { class: "rank" }, `${rank}`),
    html("bdi", {}, shownName(name)),
    html("b", { class: "points" }, pointsText(points)),
  );

/** @param {Tournament} tournament */
function showRanking({ status, standings }) {
  // Before the start, people look for their own name, so the newest are the ones to show.
  const rows = status === "waiting" ? standings.slice(-MAX_ROWS) : standings.slice(0, MAX_ROWS);
  const list = find(document, ".ranking ol");
  const columns = rows.length > ROWS_IN_A_COLUMN ? 2 : 1;
  list.dataset.columns = `${columns}`;
  list.style.setProperty("--rows", `${Math.max(1, Math.ceil(rows.length / columns))}`);
  reconcile(
    list,
    rows
      .map((entrant) => asShown(entrant, status))
      .map((entrant) => [JSON.stringify(entrant), () => row(entrant)]),
  );

  const more = standings.length - rows.length;
  setText(find(document, ".ranking p"), more ? t("tournament.screen.more", { count: more }) : "");
  fill(document, { ".head-count": t("tournaments.players", { count: standings.length }) });
}

const showButtons = () => shown && organiser.show(shown, session.value?.player?.id);

startShell();
const receive = followTournament(id, (tournament) => {
  shown = tournament;
  showRanking(tournament);
  boards.show(tournament);
  showButtons();
});
const organiser = new Organiser(id, receive);
session.watch(showButtons);
loadInto(find(document, ".ways-in"), async () => void (await showInvitation(id)));

find(document, ".back").setAttribute("href", tournamentLink(id));
const fullScreen = find(document, ".full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
