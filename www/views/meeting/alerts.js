/**
 * The card at the top of any page that tells of a challenge, a rematch offer, or an opponent who has
 * come. It shows one at a time, and moves nothing else on the page.
 */

import { find, html, icon, reconcile } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { playTune } from "../../lib/sound.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { rich, t } from "../../lib/words.js";
import { terms } from "../../model/game.js";
import { gameLink, playerLink } from "../../model/links.js";
import { alertsOf, rivalIn } from "../../model/meeting.js";
import { modeTitle } from "../../model/modes.js";
import { getGame } from "../../net/games.js";
import { inbox } from "../../net/inbox.js";
import { announce, toast } from "../messages.js";
import { answerButtons } from "./answers.js";
import { awaitedGames, forgetGame } from "./awaited.js";

/** @import { Alert } from "../../model/meeting.js" */

const DISMISSED_KEY = "noughts.dismissed";
const DISMISSED_KEPT = 50;

/** The keys of the alerts that this page has spoken. */
const told = new Set();
let dismissed = readStored(DISMISSED_KEY, "sessionStorage")?.split(" ") ?? [];

/** @param {Alert} alert */
const keyOf = ({ kind, game }) => `${kind}:${game.id}`;

/** @param {Alert} alert */
function dismiss(alert) {
  dismissed = [...dismissed, keyOf(alert)].slice(-DISMISSED_KEPT);
  writeStored(DISMISSED_KEY, dismissed.join(" "), "sessionStorage");
  show(inbox.value);
}

/**
 * @param {Alert} alert
 * @param {Player} rival
 */
function card(alert, rival) {
  const { kind, game } = alert;
  const name = html(
    "a",
    { href: playerLink(rival.name), dir: "auto", "data-guard": "" },
    rival.name,
  );
  const go = html("a", { href: gameLink(game.id), class: "button primary" }, t("meeting.go"));
  const close = html("button", { type: "button", class: "round" }, icon("close"));
  close.setAttribute("aria-label", t("meeting.later"));
  close.addEventListener("click", () => dismiss(alert));
  return html(
    "div",
    { class: "alert" },
    html(
      "div",
      {},
      html("strong", {}, ...rich(`meeting.alert.${kind}`, { name })),
      html("p", { class: "hint" }, `${modeTitle(game.mode)} · ${terms(game)}`),
    ),
    close,
    html("div", { class: "row even wrap" }, ...(kind === "challenge" ? answerButtons(game) : [go])),
  );
}

/**
 * Says why a game that was awaited has gone, if that was not the player's own doing.
 * @param {string} id
 */
async function tellOfEnd(id) {
  forgetGame(id);
  const game = await getGame(id).catch(() => null);
  if (game?.invitee && game.aborted?.reason === "declined")
    toast(t("meeting.declined", game.invitee));
}

/**
 * @param {Alert} alert
 * @param {Player} rival
 * @param {boolean} hasCard
 */
function tell(alert, rival, hasCard) {
  if (told.has(keyOf(alert))) return;
  told.add(keyOf(alert));
  (hasCard ? announce : toast)(t(`meeting.alert.${alert.kind}`, rival));
  if (settings.value.sound) playTune("turn");
}

/** @param {Inbox | null} state */
function show(state) {
  const awaited = awaitedGames(state);
  const alerts = state ? alertsOf(state, awaited) : [];
  for (const id of awaited) {
    const game = alerts.find((alert) => alert.game.id === id)?.game;
    if (!game) tellOfEnd(id);
    else if (game.ply >= 2) forgetGame(id);
  }

  /** @type {[string, () => Element][]} */
  const cards = [];
  for (const alert of alerts) {
    const { kind, game } = alert;
    const rival = rivalIn(game, state?.player ?? null);
    const isStale = kind === "begun" && game.ply >= 2;
    const isHere = gameLink(game.id) === location.pathname;
    if (!rival || isStale || isHere || dismissed.includes(keyOf(alert))) continue;
    const hasCard = kind !== "challenge" || !document.querySelector("#challenges");
    if (hasCard) cards.push([`${keyOf(alert)} ${rival.name}`, () => card(alert, rival)]);
    tell(alert, rival, hasCard);
  }
  reconcile(find(document, "#alerts"), cards.slice(0, 1));
}

export function startAlerts() {
  find(document, "#alerts").classList.toggle("low", location.pathname.startsWith(gameLink("")));
  inbox.watch(show);
}
