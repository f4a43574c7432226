/** /leaderboard: the filters live in the address, so any view of it has a link. */

import { find, findAll, findAs, html, icon, setText } from "../lib/dom.js";
import { language, t } from "../lib/words.js";
import { playerLink } from "../model/links.js";
import { modeTitle } from "../model/modes.js";
import { shownName } from "../model/names.js";
import { getModes } from "../net/games.js";
import { getLeaderboard, getRankedModes, leaderboardCsvUrl } from "../net/players.js";
import { currentPlayer, loadSession, session } from "../net/session.js";
import { setValues, valuesOf } from "../views/forms.js";
import { toastError } from "../views/messages.js";
import { setUpGame } from "../views/new-game.js";
import { Pager } from "../views/pager.js";
import { startShell } from "../views/shell.js";
import { kindOf, standingRow } from "../views/standings.js";

const form = findAs(document, ".filters", HTMLFormElement);
const table = find(document, ".standings");
const pager = new Pager(find(document, "#standings"), find(table, "tbody"));
const modeMenu = findAs(form, "[name=mode]", HTMLSelectElement);
const sortMenu = findAs(form, "[name=sort]", HTMLSelectElement);

/** @param {string} mode */
const titleOf = (mode) => (mode === "all" ? t("leaderboard.all_games") : modeTitle(mode));

/** @param {Standing} standing */
function challengeButton({ name }) {
  const title = t("meeting.challenge_name", { name });
  const button = html("button", { type: "button", title, "aria-label": title }, icon("swords"));
  button.addEventListener("click", () =>
    setUpGame({ invitee: name, game: modeMenu.value === "all" ? undefined : modeMenu.value }),
  );
  return button;
}

/** @param {Standing} standing */
function row(standing) {
  const own = standing.name === currentPlayer()?.name;
  const badge = own ? t("leaderboard.you") : kindOf(standing);
  const element = standingRow(standing, {
    text: shownName(standing.name),
    href: playerLink(standing.name),
    badge,
  });
  element.classList.toggle("own", own);
  element.append(html("td", { class: "invite" }, own ? "" : challengeButton(standing)));
  return element;
}

/** The query for the filters as they stand. Only one game, over all time, can rank by rating. */
function readFilters() {
  const { mode, period, bots } = valuesOf(form);
  const couldSort = !sortMenu.disabled;
  sortMenu.disabled = mode === "all" || period !== "all";
  if (sortMenu.disabled) sortMenu.value = "wins";
  else if (!couldSort) sortMenu.value = "rating";
  return { mode, period, sort: sortMenu.value, bots: `${Boolean(bots)}` };
}

/** @param {ReturnType<typeof readFilters>} query */
function show(query) {
  findAs(document, ".csv", HTMLAnchorElement).href = leaderboardCsvUrl(query);
  find(document, ".utc").hidden = query.period === "all";
  pager.open(async (cursor) => {
    const { player } = await loadSession();
    const { rows, next, own } = await getLeaderboard({ ...query, cursor, player: player?.name });
    if (JSON.stringify(query) === JSON.stringify(readFilters())) {
      table.classList.toggle("unrated", query.mode === "all");
      // One's own row stays pinned at the foot until the list reaches it.
      const below = own && own.rank > (rows.at(-1)?.rank ?? 0);
      find(table, "tfoot").replaceChildren(...(below ? [row(own)] : []));
    }
    return { items: rows.map(row), next };
  });
}

async function fillModeMenu() {
  const [named, ranked] = await Promise.all([getModes(), getRankedModes()]);
  const chosen = modeMenu.value;
  const modes = new Set(["all", ...named.map(({ mode }) => mode), ...ranked]);
  modeMenu.replaceChildren(...[...modes].map((mode) => new Option(titleOf(mode), mode)));
  // The address may name anything, so the catalogue need not have a title for it.
  if (!modes.has(chosen)) modeMenu.append(new Option(chosen, chosen));
  modeMenu.value = chosen;
}

/** Sets the filters from the address, passing over any value that they do not offer. */
function followAddress() {
  const asked = new URLSearchParams(location.search);
  const mode = asked.get("mode") ?? "all";
  if (mode !== "all") modeMenu.append(new Option(mode, mode));
  for (const option of findAll(form, "option")) {
    const name = option.parentElement?.getAttribute("name") ?? "";
    option.toggleAttribute("selected", option.getAttribute("value") === asked.get(name));
  }
  setValues(form, { bots: asked.get("bots") !== "false" });
}

function explainPeriods() {
  const midnight = new Date(new Date().setUTCHours(24, 0, 0, 0));
  const time = midnight.toLocaleTimeString(language, { timeStyle: "short" });
  setText(find(document, ".utc"), t("leaderboard.utc", { time }));
}

/** The marks of one's own row are out of date when the player or their name changes. */
function followPlayer() {
  /** @type {Session | null} */
  let before = null;
  session.watch((known) => {
    if (before) show(readFilters());
    before = known;
  });
}

startShell();
explainPeriods();
followPlayer();
followAddress();
show(readFilters());
fillModeMenu().catch(toastError);
form.addEventListener("change", () => {
  const query = readFilters();
  history.replaceState(null, "", `?${new URLSearchParams(query)}`);
  show(query);
});
