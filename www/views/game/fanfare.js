/** How a change in a game draws attention: speech, sound, and confetti for a winner. */

import { html, icon } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { t } from "../../lib/words.js";
import { shownNews, spokenNews } from "../../model/news.js";
import { MARKS } from "../../model/position.js";
import { announce, toast } from "../messages.js";

const CONFETTI_PIECES = 36;
const CONFETTI_MS = 3000;

/** @param {Parameters<typeof import("../../lib/sound.js").playTune>[0]} tune */
function sound(tune) {
  if (!settings.value.sound) return;
  // A game goes on well enough in silence.
  import("../../lib/sound.js").then(
    ({ playTune }) => playTune(tune),
    () => {},
  );
}

function throwConfetti() {
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const mark = MARKS[index % 2];
    const piece = html("span", { class: mark }, icon(mark));
    piece.style.setProperty("--place", `${(index + Math.random()) / CONFETTI_PIECES}`);
    piece.style.setProperty("--chance", `${Math.random()}`);
    return piece;
  });
  const shower = html("div", { class: "confetti" }, ...pieces);
  document.body.append(shower);
  setTimeout(() => shower.remove(), CONFETTI_MS);
}

/**
 * @param {Game} before
 * @param {Game} game
 * @param {import("../../model/game.js").Seat} seat
 */
export function herald(before, game, seat) {
  announce(spokenNews(before, game, seat));
  const news = shownNews(before, game, seat);
  if (news) toast(news);
  if (game.result && !before.result) {
    const won = game.result.winner !== null && [game.result.winner, "both"].includes(seat ?? "");
    if (won) throwConfetti();
    sound(won ? "win" : "end");
  } else if (game.turn && (game.ply !== before.ply || !before.turn)) {
    sound(game.turn === seat ? "turn" : "move");
  }
}

export function warnOfLowTime() {
  announce(t("game.news.low_time"));
  sound("low");
}
