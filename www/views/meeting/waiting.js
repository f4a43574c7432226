/** What a game's page offers while a seek or a challenge waits. It is fetched only then. */

import { html, reconcile } from "../../lib/dom.js";
import { leaveFor } from "../../lib/guard.js";
import { rich, t } from "../../lib/words.js";
import { gameLink, signInLink } from "../../model/links.js";
import { nearMatches, offerOf, rivalIn, seeksFor } from "../../model/meeting.js";
import { modeTitle } from "../../model/modes.js";
import { createGame } from "../../net/games.js";
import { currentPlayer } from "../../net/session.js";
import { follow } from "../../net/topics.js";
import { announce, toastError, toastOnNextPage } from "../messages.js";
import { actionButton, answerButtons, takeSeat } from "./answers.js";
import { awaitGame } from "./awaited.js";

/** @param {Game} seek */
function matchButton(seek) {
  const name = html("bdi", {}, rivalIn(seek, null)?.name ?? "");
  const button = actionButton("", () => takeSeat(seek));
  button.classList.add("match");
  button.append(
    html("span", {}, ...rich("meeting.play_with", { name, mode: modeTitle(seek.mode) })),
    html("span", { class: "hint" }, offerOf(seek)),
  );
  return button;
}

/**
 * Any page that follows the inbox keeps the seek alive, and says when it has been taken.
 * @param {Game} seek
 */
async function playBot(seek) {
  const { id } = await createGame({ mode: seek.mode, opponent: "bot" });
  awaitGame(seek.id);
  toastOnNextPage(t("meeting.still_seeking"));
  await leaveFor(gameLink(id));
}

/**
 * @param {HTMLElement} panel
 * @param {Game} own
 */
function showSeek(panel, own) {
  const heading = html("p", { class: "hint", hidden: "" }, t("meeting.near_matches"));
  const list = html("div", { class: "stack matches" });
  const bot = actionButton(t("meeting.play_bot"), () => playBot(own).catch(toastError));
  panel.append(heading, list, bot);

  const stop = follow("lobby", {
    onState(lobby) {
      if (!panel.isConnected) return queueMicrotask(() => stop());
      const matches = nearMatches(own, seeksFor(lobby, currentPlayer()));
      if (heading.hidden && matches.length > 0) announce(t("meeting.near_matches"));
      heading.hidden = matches.length === 0;
      reconcile(
        list,
        matches.map((seek) => [`${seek.id} ${seek.version}`, () => matchButton(seek)]),
      );
    },
  });
}

/**
 * Fills the panel of one's own seek, or of somebody else's challenge.
 * @param {HTMLElement} panel
 * @param {Game} game
 */
export function fillWaitingPanel(panel, game) {
  const { invitee } = game;
  if (!invitee) return showSeek(panel, game);
  if (invitee.id === currentPlayer()?.id)
    return panel.append(html("div", { class: "row even" }, ...answerButtons(game)));
  const link = html("a", { href: signInLink(location) });
  const name = html("bdi", {}, invitee.name);
  panel.append(html("p", { class: "hint" }, ...rich("meeting.kept_for", { name, link })));
}
