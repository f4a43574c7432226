// Whatever happens in a game is said on the screen and to a screen reader.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { openSocket } from "../support/socket.js";
import { until } from "../support/wait.js";
import { assertReadable, longestName } from "./overlap.js";
import { siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

let named = 0;

/** A game in which O is called "Lin" and a number. */
async function againstLin(moves, fields) {
  const o = await server.api.newPlayer({ name: `Lin${++named}` });
  const table = await startGame(server, fields, { o });
  if (moves) await table.play(moves);
  return table;
}

async function assertTold(visitor, selector, text) {
  await visitor.sees(selector, text);
  await visitor.hears(text);
}

test("what became of an offer is told", async () => {
  const table = await againstLin("b2 a1 c3");
  const x = await sit(table, "x");
  await table.act("x", "draw");
  await table.decline("o", "draw");
  await assertTold(x, ".answer", /Lin\d+ declined the draw/);
  await table.act("o", "takeback");
  await table.decline("o", "takeback");
  await assertTold(x, ".answer", /Lin\d+ withdrew the takeback request/);
  await table.act("x", "takeback");
  await table.act("o", "takeback");
  await assertTold(x, ".answer", /Lin\d+ accepted the takeback/);
  await x.play("c1");
  await x.lacks(".answer");
});

test("offering a draw and then moving leaves the offer standing", async () => {
  const table = await againstLin("b2 a1");
  const x = await sit(table, "x");
  await x.press("Offer draw");
  await x.play("c3");
  await x.sees(".offer", "You offered a draw");
  assert.equal((await table.until(({ offers }) => offers.draw)).ply, 3);
});

test("Accept, on an offer that has just been withdrawn, makes no new one", async () => {
  const table = await againstLin("b2 a1");
  await table.act("o", "takeback");
  const x = await sit(table, "x");
  await x.page.route("**/takeback", async (route) => {
    await table.decline("o", "takeback");
    await route.continue();
  });
  await x.press("Accept");
  await x.sees(".toast", "no longer stands");
  assert.equal((await table.read()).offers.takeback, null);
});

test("a rename is told, and so is who called the game off", async () => {
  const table = await againstLin();
  const x = await sit(table, "x");
  await table.o.patch("/api/me", { name: "Linda" });
  await x.sees("[role=alert] .toast", /Lin\d+ is now called Linda/);
  await table.act("o", "abort");
  await assertTold(x, ".status", "Linda called it off");
});

test("whoever loses the race to Join is told who won it", async () => {
  const table = await openGame(server);
  const [late, quick] = [
    await visit(`/g/${table.id}`),
    await server.api.newPlayer({ name: "Quick" }),
  ];
  await late.page.route("**/join", async (route) => {
    await quick.post(`${table.path}/join`);
    await route.continue();
  });
  await late.press("Join");
  await late.sees("[role=alert] .toast", "Quick took the seat first");
});

test("a host with no name is asked for one, and the invitation then carries it", async () => {
  const table = await openGame(server);
  const host = await sit(table, "x");
  await host.field("Who is inviting?").fill("Hosting Ada");
  await host.press("Save name");
  await host.sees(".seat.x", "Hosting Ada");
  await host.open(`/g/${table.id}`);
  assert.equal(await host.field("Who is inviting?").isVisible(), false);
});

test("the Resign dialog goes with the game, and a deleted player gets no link or rematch", async () => {
  const table = await againstLin("b2 a1");
  const x = await sit(table, "x");
  await x.press("Resign");
  await x.sees("dialog");
  await table.o.delete("/api/me");
  await x.sees(".status", "You win!");
  await x.lacks("dialog");
  await x.sees(".seat.o", "Deleted player");
  assert.deepEqual([await x.count(".seat.o a[href]"), await x.button("Rematch").count()], [0, 0]);
});

test("a reaction reaches the opponent, unless they have muted it", async () => {
  const table = await againstLin();
  const x = await sit(table, "x");
  const openReactions = async () => (await x.sees("summary", "Say something")).click();
  await table.act("o", "reactions", { reaction: "good_luck" });
  await x.sees("[role=alert] .toast", /Lin\d+: Good luck/);
  await openReactions();
  await x.field("Show what my opponent says").uncheck();
  await x.press("Thanks");
  assert.equal((await table.until(({ reactions }) => reactions.x)).reactions.x.reaction, "thanks");
  await x.sees(".toast", "Thanks");

  await table.act("o", "reactions", { reaction: "oops" });
  await table.play("b2");
  await x.seesCell("b2", "X");
  assert.equal(await x.page.locator(".toast", { hasText: "Oops" }).count(), 0);
});

test("a seat shows its rating and that its player has left, and the win can be claimed", async () => {
  const table = await againstLin("b2 a1", { clock: { initial: 600, increment: 0 } });
  const x = await sit(table, "x");
  await x.sees(".seat.o", "1500?");
  const socket = await openSocket(table.o, table.id);
  await socket.game();
  await socket.close();
  await x.sees(".seat.o", "Away");
  await assertTold(x, ".countdown", /has left. You can claim the win in \d+ s/);
  assert.equal(await x.button("Claim the win").count(), 0);

  await server.sql("UPDATE games SET o_away_at_ms = o_away_at_ms - 60000 WHERE id = $1", [
    table.id,
  ]);
  await x.page.reload();
  await x.press("Claim the win");
  await x.sees(".status", /You win!.*was away for too long/s);
});

test("the wait for a stranger's first move counts down", async () => {
  const seek = { mode: "misere", opponent: "anyone", mark: "x" };
  const table = await openGame(server, seek);
  table.o = await server.api.newPlayer();
  await table.act("o", "join");
  const x = await sit(table, "x");
  const countdown = await x.sees(".countdown", /You have \d+ s for your first move/);
  const seconds = async () => Number((await countdown.textContent()).match(/\d+/)[0]);
  const first = await seconds();
  await until(async () => (await seconds()) < first, "the countdown to run");
  await table.play("b2 a1");
  await countdown.waitFor({ state: "hidden" });
});

test("skipping to the content keeps the position in the address", async () => {
  const table = await againstLin(X_WINS);
  const viewer = await visit(`/g/${table.id}#2`);
  await viewer.seesCell("b2", "empty");
  await viewer.page.keyboard.press("Tab");
  await viewer.page.keyboard.press("Enter");
  await viewer.has("main:focus");
  assert.match(viewer.page.url(), /#2$/);
  await viewer.seesCell("b2", "empty");
});

test("the longest names and clocks overlap nothing, from the invitation to the result", async () => {
  const [x, o] = await Promise.all(
    [0, 1].map((n) => server.api.newPlayer({ name: longestName(n) })),
  );
  const table = await openGame(server, { clock: { initial: 86_399, increment: 0 } }, x);
  const player = await visit(`/g/${table.id}`, { as: o });
  await assertReadable(player, "the free seat");
  table.o = o;
  await table.act("o", "join");
  await table.play("a1 a2");
  await table.act("x", "draw");
  await player.sees(".offer");
  await (await player.sees("summary", "Say something")).click();
  await player.sees("button", "Good luck");
  await assertReadable(player, "a game with an offer");
  await table.play("b2 a3 c3");
  await player.sees(".seat.o", "(−");
  await assertReadable(player, "the result");
  await player.open(`/g/${(await openGame(server, {}, o)).id}`);
  await assertReadable(player, "the invitation");
});

test("a game that went over the winner's ration of newcomers says why it is unrated", async () => {
  const table = await againstLin(X_WINS);
  // This site has no rate limits. faults/ratings.test.js reaches the real one.
  await server.sql(
    "UPDATE games SET over_win_limit = true, x_rating_after = NULL, o_rating_after = NULL WHERE id = $1",
    [table.id],
  );
  const o = await sit(table, "o");
  await o.sees(".notes", /not rated: its winner has beaten five new players/);
});
