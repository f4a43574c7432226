/** /t/{id}: a tournament, for its entrants, its organiser and anyone who watches. */

import { find, findAll, findAs } from "../lib/dom.js";
import { linkToSend, projectorLink } from "../model/links.js";
import { checkSession, session } from "../net/session.js";
import { tournamentFiles } from "../net/tournaments.js";
import { offerLink } from "../views/copy-link.js";
import { loadInto } from "../views/messages.js";
import { startShell } from "../views/shell.js";
import { Organiser } from "../views/tournament/organiser.js";
import { followTournament, showInvitation } from "../views/tournament/overview.js";
import { Place } from "../views/tournament/place.js";
import { Results } from "../views/tournament/results.js";

const id = location.pathname.split("/")[2];
const invitation = findAs(document, "#invitation", HTMLDetailsElement);
/** @type {Tournament | null} */
let shown = null;
let wasGathering = false;

function render() {
  if (!shown || !session.value) return;
  const { player } = session.value;
  place.show(shown, player);
  organiser.show(shown, player?.id);
  results.show(shown, player?.id);

  // The invitation is the organiser's main job until the start. After that it folds away.
  const isGathering = shown.status === "waiting" && shown.organiser === player?.id;
  if (isGathering !== wasGathering) invitation.open = wasGathering = isGathering;
  invitation.hidden = shown.status === "finished";
}

function fillLinks() {
  const { standings, games } = tournamentFiles(id);
  find(document, ".download-standings").setAttribute("href", standings);
  find(document, ".download-games").setAttribute("href", games);
  for (const link of findAll(document, ".to-projector"))
    link.setAttribute("href", projectorLink(id));
}

startShell();
const receive = followTournament(id, (tournament) => {
  shown = tournament;
  if (!session.value) checkSession(); // the shell's own request may have failed
  render();
});
const place = new Place(id, receive);
const organiser = new Organiser(id, receive);
const results = new Results({
  onEntrant: (entrant) => organiser.editEntrant(entrant),
  onGame: (game) => shown && organiser.editResult(shown, game),
});
session.watch(render);
fillLinks();
invitation.addEventListener("toggle", () => {
  if (!invitation.open) return;
  loadInto(find(invitation, ".ways-in"), async () =>
    offerLink(find(invitation, ".copy"), linkToSend(await showInvitation(id))),
  );
});
