// A tournament's pages: making one, joining it, being taken to each game, and the projector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../support/client.js";
import { assertHas } from "../support/games.js";
import { age, checkDeadline } from "../support/stored.js";
import { Contest, openContest, startContest } from "../support/tournaments.js";
import { assertReadable, longestName } from "./overlap.js";
import { LAN_HOST, phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();
const pageOf = ({ id }) => `/t/${id}`;

/** Fills in the join form, and adds the new entrant to `contest` as an API client too. */
async function join(visitor, contest, name) {
  await visitor.field("Your name").fill(name);
  await visitor.press("Join");
  await visitor.sees(".situation", name);
  const [{ value: token }] = await visitor.context.cookies();
  const { player_id: id } = (await contest.read()).standings.find((row) => row.name === name);
  contest.entrants.push(Object.assign(new Client(server.url, { token }), { id }));
  return contest.entrants.at(-1);
}

/** Waits until a game's page knows of the open game, as it must to lead back when that ends. */
const isEscorted = ({ page }) =>
  page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => name.includes("/escort.js")),
  );

test("a teacher makes one, and a pupil joins by code and is taken to each game and back", async () => {
  const teacher = await visit("/");
  await teacher.page.getByRole("link", { name: "Run a tournament" }).click();
  await teacher.field("Name").fill("Class <b>7</b>");
  await teacher.field("Game").selectOption("classic");
  await teacher.field("Swiss").check();
  await teacher.page.locator("[name=clock]").selectOption("1d");
  await teacher.field("Rounds").fill("2");
  await teacher.assertAccessible("the form");
  await teacher.button("Make the tournament").dblclick();
  await teacher.sees("h1", "Class <b>7</b>");
  await teacher.sees(".unreachable", "--host 0.0.0.0");
  const code = await (await teacher.sees(".code")).textContent();
  assert.deepEqual(await server.sql("SELECT code FROM tournaments"), [{ code }]);

  const [made] = (await server.api.get(`/api/tournaments?code=${code}`)).tournaments;
  const contest = new Contest(server, null, made);
  const origin = `http://${LAN_HOST}:${server.port}`;
  const pupil = await visit("/join", { origin, ...phone(360, 700) });
  await pupil.field("The tournament’s code").fill("AAAAAA");
  await pupil.press("Next");
  await pupil.sees(".outcome", "No tournament has that code");
  await pupil.field("The tournament’s code").fill(code.toLowerCase());
  await pupil.press("Next");
  await contest.join("Lin");
  await pupil.press("Join");
  await pupil.has("#place input:invalid:focus");
  await pupil.field("Your name").fill("lin");
  await pupil.press("Join");
  await pupil.sees(".outcome", "already has that name");
  await join(pupil, contest, "Ada");

  await teacher.sees("#standings", "Ada");
  await teacher.press("Start");
  const first = await pupil.arrives();
  await pupil.sees(".seat", "Lin");
  await pupil.sees("button", "Resign");
  assert.equal(await pupil.page.getByRole("button", { name: /take ?back|hint|abort/i }).count(), 0);

  // The standings can be looked at in mid-game, and lead back to it.
  await pupil.page.getByRole("link", { name: "Standings" }).click();
  await (await pupil.sees("a", "Go to your game")).click();
  await pupil.arrives();
  await isEscorted(pupil);

  // Without a pause, the next round could fetch the pupil before the standings were drawn.
  await teacher.press("Pause");
  await contest.until((state) => state.status === "paused");
  await contest.play(contest.openGames[0]);
  await pupil.sees("#standings", "Ada");
  await teacher.press("Resume");
  await pupil.arrives(first);
  await isEscorted(pupil);
  await contest.read();
  await contest.play(contest.openGames[0], "draw");
  await pupil.sees(".situation", /You finished in place \d of 2/);
  await teacher.sees(".podium", "1.5 points");
});

test("an entrant is fetched from another page, and can come back after missing a game", async () => {
  const contest = await openContest(server, {}, 1);
  const visitor = await visit(pageOf(contest));
  const entrant = await join(visitor, contest, "Ada");
  await visitor.open("/help");
  await contest.order("start");
  const id = await visitor.arrives();

  const table = await contest.table(contest.openGames[0]);
  if (table.o === entrant) await table.play("a1");
  await visitor.open(pageOf(contest));
  await age(server, id, 91);
  await checkDeadline(server, id);
  await visitor.sees(".situation", "You missed a game");
  await contest.order("pause");
  await visitor.press("I am back");
  await visitor.sees(".situation", "paused");
  await visitor.press("Leave");
  await visitor.sees("#standings .own", "Left");
});

test("an entrant who is elsewhere is fetched to choose a side in Swap2", async () => {
  const contest = await startContest(server, { mode: "renju", opening: "swap2" }, 2);
  await contest.until((state) => state.games.length > 0);
  const { id, x, o } = await contest.table(contest.openGames[0]);
  for (const move of ["h8", "h9", "j10"]) await x.post(`/api/games/${id}/moves`, { move });
  const visitor = await visit("/robots.txt", { as: o });
  await visitor.page.goto("/help", { waitUntil: "commit" });
  assert.equal(await visitor.arrives(), id);
  await isEscorted(visitor);

  await o.post(`${contest.path}/leave`);
  await contest.order("finish");
  await visitor.sees(".terms", "Renju · Swap2");
  await visitor.sees("#standings .own", "You");
});

test("the organiser renames and removes entrants, corrects a result and finishes", async () => {
  const contest = await openContest(server, { name: "W".repeat(60), system: "swiss" });
  for (const number of [0, 1, 2, 3]) await contest.join(longestName(number));
  const organiser = await visit(pageOf(contest), { as: contest.organiser, ...phone(390, 800) });
  await organiser.sees(".qr-code[src]");
  await assertReadable(organiser, "the waiting tournament");
  await organiser.press("Start");
  await contest.until((state) => state.round === 1);
  const [game] = contest.openGames;
  await contest.play(game);
  await organiser.press("Pause");
  await organiser.sees(".progress", "Paused");
  await organiser.sees(".pairings", "1–0");
  await assertReadable(organiser, "the paused tournament");
  await organiser.assertAccessible("the paused tournament");

  const [winner, loser] = [game.x, game.o].map((id) => contest.row({ id }).name);
  await organiser.press(`Rename or remove ${loser}`);
  await organiser.field("Name").fill("Polite");
  await organiser.press("Rename");
  await organiser.press(`Correct the result of ${winner} against Polite`);
  await assertReadable(organiser, "the choice of results");
  await organiser.press("Polite won");
  await organiser.sees(".pairings", "0–1, corrected");
  await organiser.press(`Rename or remove ${winner}`);
  await organiser.press("Remove from the tournament");
  await organiser.press("Remove");
  await organiser.sees(".pairings", "Removed player");

  await organiser.press("Finish now");
  await organiser.press("Finish");
  await organiser.sees(".podium", "Polite");
  assertHas(await contest.read(), { status: "finished", entrants: 3 });
  const download = organiser.page.waitForEvent("download");
  await organiser.page.getByRole("link", { name: "Download the standings" }).click();
  assert.match((await download).suggestedFilename(), /standings\.csv$/);
});

test("the projector shows the code, the standings, the boards and the podium on one screen", async () => {
  const contest = await openContest(server, { minutes: 10 }, 30);
  const viewport = { width: 1280, height: 720 };
  const screen = await visit(`${pageOf(contest)}/projector`, { viewport });
  const assertFits = async (what) => {
    const size = await screen.page.evaluate(() => {
      const { scrollWidth: width, scrollHeight: height } = document.documentElement;
      return { width, height };
    });
    assert.deepEqual(size, viewport, what);
  };
  await screen.sees(".code", contest.state.code);
  await screen.sees(".ranking", "Player 30");
  await assertFits("before the start");

  await contest.order("start");
  await screen.sees(".progress", /9:\d\d left/);
  await screen.has(".board-wall li:nth-child(15) .drawing");
  const [game] = contest.openGames;
  await contest.play(game);
  const { name } = contest.row({ id: game.x });
  await screen.sees(".board-wall [data-winner=x]", name);
  await screen.sees(".ranking li:first-child", name);
  await assertFits("in play");
  await screen.assertAccessible("the projector");

  await contest.order("pause");
  const unwanted = contest.row({ id: contest.openGames[0].x });
  const board = `.board-wall bdi:text-is("${unwanted.name}")`;
  await screen.has(board);
  await contest.organiser.delete(`${contest.path}/players/${unwanted.player_id}`);
  await screen.lacks(board);

  await contest.order("finish");
  await screen.sees(".podium", name);
  await assertFits("at the end");
});

test("the start page shows a listed tournament, and a wrong link says what to do", async () => {
  await startContest(server, { name: "Hidden cup" }, 0);
  await startContest(server, { name: "Open cup", listed: true, made_up_names: true }, 0);
  const visitor = await visit("/");
  await (await visitor.sees("#tournaments a", "Open cup")).click();
  await visitor.press("Join");
  await visitor.sees(".situation", /Finding you an opponent, \w+ \w+ \d+/);

  await visitor.open("/tournaments");
  await visitor.sees("#own", "Open cup");
  assert.equal(await visitor.page.getByText("Hidden cup").count(), 0);
  await assertReadable(visitor, "the list of tournaments");
  await visitor.open("/t/abcdefghijkl");
  await visitor.sees("h1", "There is no tournament here");
});
