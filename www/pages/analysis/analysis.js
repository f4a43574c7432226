/** /analysis: a board for trying moves with the engine, and the review of a finished game. */

import { fill, find, findAs, html, setText } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { followFragment, isBoardFragment } from "../../model/analysis/address.js";
import { lineOf, through, upTo } from "../../model/analysis/line.js";
import { isOver, nameOf } from "../../model/game.js";
import { gameLink } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";
import { mayPass } from "../../net/engine.js";
import { getGame, getPosition } from "../../net/games.js";
import { ApiError } from "../../net/http.js";
import { showRecord, takeOpened } from "../../views/analysis/record-panel.js";
import { loadInto, toast, toastError } from "../../views/messages.js";
import { setTitle, startShell } from "../../views/shell.js";
import { Explorer } from "./explorer.js";

const play = find(document, ".play");

/** @param {GameRecord} record */
const isWholeGame = ({ tags, result }) => Boolean(result || tags.result || tags.x || tags.o);

/**
 * Says why the address gives no board, in place of one.
 * @param {string} headline
 * @param {string} detail
 * @param {Game | null} game to offer a way back to
 */
function showNotice(headline, detail, game = null) {
  const notice = find(document, ".notice");
  fill(notice, { h1: headline, p: detail });
  if (game) {
    const link = findAs(notice, "a", HTMLAnchorElement);
    Object.assign(link, { href: gameLink(game.id), textContent: t("analysis.go_to_game") });
  }
  play.remove();
  notice.hidden = false;
  setTitle(headline);
}

/**
 * @param {Position} position
 * @param {Game | null} game
 */
function showHeading({ mode }, game) {
  const title = modeTitle(mode);
  const subject = game
    ? t("analysis.match", { x: nameOf(game, "x"), o: nameOf(game, "o") })
    : t("analysis.subject");
  setText(find(play, "#new-board span"), title);
  find(play, "#new-board").setAttribute("aria-label", t("analysis.change_board", { mode: title }));
  setTitle(t("analysis.title", { subject, mode: title }));
  if (!game) return;
  const link = html("a", { href: gameLink(game.id), dir: "auto" }, subject);
  find(play, "h1").replaceChildren(link);
  fill(play, {
    ".tally .x .name": nameOf(game, "x"),
    ".tally .o .name": nameOf(game, "o"),
    "[data-do=return]": t("analysis.back_to_game"),
  });
}

/**
 * The board that the address's query gives. The server reads its moves, and names them as it always
 * does. Beside a game they are a side line.
 * @param {Game | null} game
 * @param {GameRecord | null} record
 */
async function readQuery(game, record) {
  const query = new URLSearchParams(location.search);
  if (game && !query.has("moves")) return lineOf(game, true);
  const { mode, first } = game ?? { mode: query.get("mode"), first: query.get("first") };
  const given = await getPosition({
    mode: mode || "ultimate",
    first: /** @type {Mark} */ (first || "x"),
    moves: [query.get("moves") ?? ""],
  });
  const whole = game ?? record;
  return whole ? through(lineOf(whole, true, [given.moves]), given.moves) : lineOf(given, false);
}

/**
 * The board that the whole address gives. A link that was cut short still opens its main line.
 * @param {Game | null} game
 * @param {GameRecord | null} record
 */
async function readAddress(game, record) {
  const plain = await readQuery(game, record);
  const line = followFragment(plain, location.hash);
  try {
    return { line, position: await getPosition(upTo(line, line.ply)) };
  } catch (error) {
    if (!(error instanceof ApiError) || mayPass(error)) throw error;
    toast(t("analysis.tree.damaged"));
    return { line: plain, position: await getPosition(upTo(plain, plain.ply)) };
  }
}

async function open() {
  const query = new URLSearchParams(location.search);
  const id = query.get("game");
  const game = id ? await getGame(id) : null;
  if (game && !isOver(game))
    return showNotice(t("analysis.unfinished.headline"), t("analysis.unfinished.detail"), game);
  if (game?.ply === 0)
    return showNotice(t("analysis.unplayed.headline"), t("analysis.unplayed.detail"), game);

  const opened = game ? null : takeOpened();
  // A bare list of moves is something to go on from, and no game to come back to.
  const record = opened && isWholeGame(opened.record) ? opened.record : null;
  const { line, position } = await readAddress(game, record);
  showHeading(position, game);
  if (opened) showRecord(find(play, ".opened"), opened);
  for (const mark of /** @type {Mark[]} */ (["x", "o"])) {
    if (record?.tags[mark]) setText(find(play, `.tally .${mark} .name`), record.tags[mark]);
  }
  const explorer = new Explorer(line, position, game, record);
  addEventListener("popstate", () => {
    if (!isBoardFragment(location.hash)) return explorer.showAddress();
    readAddress(game, record).then(({ line }) => explorer.follow(line), toastError);
  });
  if (query.get("review") === "1") await explorer.review().catch(toastError);
}

startShell();
loadInto(play, async () => {
  try {
    await open();
  } catch (error) {
    if (!(error instanceof ApiError) || mayPass(error)) throw error;
    if (error.code === "not_found")
      showNotice(t("analysis.missing.headline"), t("analysis.missing.detail"));
    else showNotice(t("analysis.bad_link"), error.message);
  }
});
