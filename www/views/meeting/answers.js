/** Taking a seek, and answering a challenge. Each reports its own failure. */

import { html } from "../../lib/dom.js";
import { leaveFor, onPress } from "../../lib/guard.js";
import { t } from "../../lib/words.js";
import { gameLink } from "../../model/links.js";
import { isFastSeek } from "../../model/meeting.js";
import { act } from "../../net/games.js";
import { codeOf } from "../../net/http.js";
import { inbox } from "../../net/inbox.js";
import { setBlocked } from "../../net/privacy.js";
import { confirmed } from "../forms.js";
import { announce, toast, toastError } from "../messages.js";
import { forgetGame } from "./awaited.js";

/** Whoever sits down to a game cannot also play a stranger who comes in the next minute. */
export function withdrawFastSeeks() {
  const seeks = inbox.value?.others.filter(isFastSeek) ?? [];
  for (const { id } of seeks) forgetGame(id);
  return Promise.allSettled(seeks.map(({ id }) => act(id, "abort")));
}

/**
 * Joins a seek or a challenge, and goes to it. One's own seeks stay if somebody else was quicker.
 * @param {Game} game
 */
export async function takeSeat(game) {
  try {
    await act(game.id, "join");
  } catch (error) {
    const gone = ["game_full", "game_over"].includes(codeOf(error));
    return gone ? toast(t("meeting.gone")) : toastError(error);
  }
  if (!game.clock?.slow) await withdrawFastSeeks();
  if (location.pathname !== gameLink(game.id)) await leaveFor(gameLink(game.id));
}

/** @param {Game} game */
const decline = ({ id }) =>
  act(id, "decline").then(() => announce(t("meeting.you_declined")), toastError);

/**
 * Asks first, and tells whether the other player is now blocked.
 * @param {Player} player
 * @param {Player} other
 */
export async function block(player, other) {
  const sure = await confirmed({
    question: t("meeting.block.question", other),
    consequence: t("meeting.block.consequence"),
    verb: t("meeting.block.verb"),
  });
  if (!sure) return false;
  await setBlocked(player, other, true);
  toast(t("meeting.block.done", other));
  return true;
}

/**
 * @param {string} text
 * @param {() => Promise<unknown>} task
 */
export function actionButton(text, task, primary = false) {
  const button = html("button", { type: "button", class: "button" }, text);
  button.classList.toggle("primary", primary);
  onPress(button, task);
  return button;
}

/** @param {Game} challenge */
export const answerButtons = (challenge) => [
  actionButton(t("meeting.accept"), () => takeSeat(challenge), true),
  actionButton(t("meeting.decline"), () => decline(challenge)),
];
