/** What a tournament's page and its projector view share: the heading, the code and the podium. */

import { fill, find, findAll, findAs, html, setText } from "../../lib/dom.js";
import { rich, t } from "../../lib/words.js";
import { shownName } from "../../model/names.js";
import { progressText } from "../../model/tournament.js";
import { follow } from "../../net/topics.js";
import { getInvitation, tournamentFiles } from "../../net/tournaments.js";
import { setTitle } from "../shell.js";
import { tournamentTerms } from "./list.js";

const TICK_MS = 250;
const PODIUM_STEPS = 3;
/** More than this on one step is a crowd, which the standings show better. */
const NAMES_ON_A_STEP = 4;

/** @param {Tournament} tournament */
function showPodium({ status, standings }) {
  const winners = standings.filter(({ rank, points }) => rank <= PODIUM_STEPS && points > 0);
  const podium = find(document, ".podium");
  podium.hidden = status !== "finished" || winners.length === 0;
  if (podium.hidden) return;

  const steps = [...new Set(winners.map(({ rank }) => rank))].map((rank) => {
    const sharers = winners.filter((winner) => winner.rank === rank);
    const more = sharers.length - NAMES_ON_A_STEP;
    return html(
      "li",
      { "data-rank": rank },
      ...sharers.slice(0, NAMES_ON_A_STEP).map(({ name }) => html("bdi", {}, shownName(name))),
      more > 0 ? html("span", {}, t("tournament.screen.more", { count: more })) : "",
      html(
        "div",
        { class: "step" },
        html("b", {}, `${rank}`),
        html("span", {}, t("tournament.points", { count: sharers[0].points })),
      ),
    );
  });
  podium.replaceChildren(...steps);
}

/**
 * Fills in how to join, and returns the link.
 * @param {string} id
 */
export async function showInvitation(id) {
  const { url, join_url, reachable } = await getInvitation(id);
  findAs(document, ".qr-code", HTMLImageElement).src = tournamentFiles(id).qrCode;
  find(document, ".unreachable").hidden = reachable;
  find(document, ".join-at").replaceChildren(
    ...rich("tournament.screen.join", {
      address: html("strong", { dir: "ltr" }),
      url: join_url.replace(/^https?:\/\//, ""),
    }),
  );
  return url;
}

function showMissing() {
  const root = find(document, "#tournament");
  root.hidden = true;
  root.removeAttribute("aria-busy");
  find(document, "#missing").hidden = false;
  setTitle(t("tournament.missing"));
}

/**
 * Keeps the shared parts up to date, and calls `onState` with each newer state.
 * @param {string} id
 * @param {(tournament: Tournament) => void} onState
 * @returns {(tournament: Tournament) => void} for a state that came as a request's reply
 */
export function followTournament(id, onState) {
  /** @type {Tournament | null} */
  let shown = null;
  let receivedAt = 0;
  const tick = () =>
    shown &&
    setText(find(document, ".progress"), progressText(shown, performance.now() - receivedAt));

  /** @param {Tournament} tournament */
  function receive(tournament) {
    if (shown && tournament.version < shown.version) return;
    [shown, receivedAt] = [tournament, performance.now()];
    const root = find(document, "#tournament");
    root.removeAttribute("aria-busy");
    root.dataset.status = tournament.status;
    setTitle(tournament.name);
    fill(root, { h1: tournament.name, ".terms": tournamentTerms(tournament) });
    for (const code of findAll(root, ".code")) setText(code, tournament.code);
    tick();
    showPodium(tournament);
    onState(tournament);
  }

  setInterval(tick, TICK_MS);
  follow(`tournament:${id}`, {
    onState: receive,
    onRefusal: showMissing,
    onConnection(online) {
      find(document, ".disconnected").hidden = online;
    },
  });
  return receive;
}
