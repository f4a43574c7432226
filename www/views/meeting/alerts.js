/**
 * The card on any page that tells of a challenge, a rematch offer, or a game that needs its player
 * now. It shows one at a time, and moves nothing else on the page.
 */

import { find, html, icon, reconcile } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { playTune } from "../../lib/sound.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { rich, t } from "../../lib/words.js";
import { pliesPlayed, terms } from "../../model/game.js";
import { gameLink, playerLink } from "../../model/links.js";
import { alertsOf, isLive, rivalIn } from "../../model/meeting.js";
import { modeTitle } from "../../model/modes.js";
import { getGame } from "../../net/games.js";
import { inbox } from "../../net/inbox.js";
import { announce, toast } from "../messages.js";
import { answerButtons, withdrawFastSeeks } from "./answers.js";
import { awaitedGames, forgetGame } from "./awaited.js";

/** @import { Alert } from "../../model/meeting.js" */

const DISMISSED_KEY = "noughts.dismissed";
const DISMISSED_KEPT = 50;

/** The keys of the alerts that this page has spoken. */
const told = new Set();
let dismissed = readStored(DISMISSED_KEY, "sessionStorage")?.split(" ") ?? [];

/** @type {Inbox | null} the inbox as it was before its latest change */
let before = null;

/** @param {Inbox | null} state */
const gamesIn = (state) => (state ? [...state.your_turn, ...state.others] : []);

/** @param {Game} game */
const isHere = ({ id }) => gameLink(id) === location.pathname;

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

/** @param {Game} challenge one that has left the inbox */
async function tellOfWithdrawal(challenge) {
  const host = rivalIn(challenge, null);
  const game = await getGame(challenge.id).catch(() => null);
  if (host && game?.aborted?.reason === "cancelled") toast(t("meeting.withdrawn", host));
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
  if (settings.value.sound && alert.kind !== "running") playTune("turn");
}

/** @param {Inbox | null} state */
function show(state) {
  const awaited = awaitedGames(state);
  const alerts = state ? alertsOf(state, awaited) : [];
  const games = gamesIn(state);
  for (const id of awaited) {
    const game = games.find((open) => open.id === id);
    if (!game) tellOfEnd(id);
    else if (pliesPlayed(game) >= 2) forgetGame(id);
  }

  // A card would cover this game's buttons, and following it would lose the game.
  const isBusy = games.some((game) => isHere(game) && isLive(game));
  /** @type {[string, () => Element][]} */
  const cards = [];
  for (const alert of alerts) {
    const { kind, game } = alert;
    const rival = rivalIn(game, state?.player ?? null);
    if (!rival || isHere(game) || dismissed.includes(keyOf(alert))) continue;
    const isListed = kind === "challenge" && document.querySelector("#challenges");
    const hasCard = isLive(game) || !(isBusy || isListed);
    if (hasCard) cards.push([`${keyOf(alert)} ${rival.name}`, () => card(alert, rival)]);
    tell(alert, rival, hasCard);
  }
  reconcile(find(document, "#alerts"), cards.slice(0, 1));
}

/** @param {Inbox | null} state */
function answerChange(state) {
  const was = before;
  before = state;
  if (!state || !was) return;
  /** @type {(games: Game[], others: Game[]) => Game[]} */
  const without = (games, others) => games.filter((a) => !others.some((b) => a.id === b.id));
  if (without(gamesIn(state).filter(isLive), gamesIn(was).filter(isLive)).length > 0)
    withdrawFastSeeks();
  for (const challenge of without(was.challenges, [...state.challenges, ...gamesIn(state)]))
    if (!isHere(challenge)) tellOfWithdrawal(challenge);
}

export function startAlerts() {
  find(document, "#alerts").classList.toggle("low", location.pathname.startsWith(gameLink("")));
  inbox.watch(show);
  inbox.watch(answerChange);
}
