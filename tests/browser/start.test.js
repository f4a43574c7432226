// The start page: setting up games, the lobby, and playing the bot.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame } from "../support/games.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

async function start(visitor) {
  await visitor.press("Start game");
  return server.api.get(`/api/games/${await visitor.arrives()}`);
}

test("every game has a card with a picture, and is two taps away", async () => {
  const visitor = await visit("/", phone(320, 568));
  const { modes } = await server.api.get("/api/modes");
  for (const { title } of modes.filter((mode) => !mode.variant_of))
    await visitor.has(`.card:has(strong:text-is("${title}")) .mark`);
  await visitor.assertFitsWidth("the start page");
  await visitor.page.getByRole("button", { name: /^Qubic/ }).tap();
  const { mode, opponent, rated, clock } = await start(visitor);
  assert.deepEqual([mode, opponent, rated, clock], ["qubic", "link", true, null]);
});

test("a custom board cannot ask for a line longer than it is", async () => {
  const visitor = await visit("/");
  await visitor.page.getByRole("button", { name: /^Custom board/ }).click();
  const slider = (name) => visitor.page.getByRole("slider", { name });
  await slider("Width").press("End");
  await slider("In a row").press("End");
  await visitor.sees(".goal", "Get 11 in a row");
  await slider("Height").fill("4");
  await slider("Width").fill("5");
  await visitor.sees(".goal", "Get 5 in a row");
  await visitor.page.getByRole("radio", { name: "Gravity" }).check();
  await visitor.field("This device").check();
  const { mode, opponent } = await start(visitor);
  assert.deepEqual([mode, opponent], ["gravity-5x4-5", "local"]);
  assert.equal(await visitor.count("[data-cell]"), 20);
});

test("a side and a clock of one's own can be chosen, and a bad clock is refused", async () => {
  const visitor = await visit("/");
  await visitor.press("Play a friend");
  await visitor.field("O, second").check();
  await visitor.page.getByLabel(/^Clock/).selectOption("per-move");
  await visitor.page.getByLabel(/^Unit/).selectOption("days");
  await visitor.field("Time for a move").fill("15");
  await visitor.press("Start game");
  await visitor.sees(".outcome.error", /\w/);
  await visitor.field("Time for a move").fill("2");
  const { players, clock } = await start(visitor);
  assert.deepEqual([players.x, clock.per_move], [null, 2 * 86400]);
  await visitor.sees(".terms", "2 days a move");
});

test("unfinished games wait on the start page, and say whose turn it is", async () => {
  const table = await startGame(server, {}, { o: await server.api.newPlayer({ name: "Lin" }) });
  await (await startGame(server, {}, { x: table.x })).act("x", "abort");
  const visitor = await visit("/", { as: table.x });
  const row = await visitor.sees("#your-turn a", /Classic against Lin.*Your turn/s);
  assert.equal(await visitor.count("#your-turn a"), 1);
  await row.click();
  assert.equal(await visitor.arrives(), table.id);
});

test("a lone visitor is told what else to do, and strangers meet with a clock", async () => {
  const first = await visit("/");
  await first.sees("#lobby", "Nobody is waiting");
  await first.press("Play anyone");
  const { id, clock } = await start(first);
  assert.equal(clock.initial, 300);
  await first.sees(".status", "Looking for an opponent");

  const second = await visit("/");
  await second.sees("#lobby a", "5 min + 3 s");
  await second.press("Play anyone");
  assert.equal((await start(second)).id, id);
  await first.sees(".countdown", "first move");
});

test("the bot is played at the chosen level and side, and opens when it is X", async () => {
  const visitor = await visit("/");
  await visitor.press("Play the bot");
  await visitor.field("1").check();
  await visitor.field("O, second").check();
  const { level, rated, players } = await start(visitor);
  assert.deepEqual([level, rated, players.x.bot], [1, false, true]);
  await visitor.sees(".status", "Your turn");
  assert.equal(await visitor.count(".board .mark.x"), 1);
});

test("exactly one bot mark appears, after a pause, and stays highlighted", async () => {
  const table = await startGame(server, { mode: "ultimate", opponent: "bot", level: 1 });
  const player = await sit(table, "x");
  const clickedAt = performance.now();
  await player.cell("e5").click();
  await player.has(".board .mark.o");
  assert.ok(performance.now() - clickedAt >= 400);
  const { moves } = await table.read();
  await player.has(`.highlight[data-key="last ${moves[1]}"]`);
  assert.deepEqual([moves.length, await player.count(".board .mark.o")], [2, 1]);
});

test("an unrated bot game has Hint, Undo and Restart, and a rated one has none", async () => {
  const table = await startGame(server, { opponent: "bot", level: 6 });
  const player = await sit(table, "x");
  await player.play("a1");
  await player.seesCell("b2", "O");
  await player.press("Hint");
  await player.has(".highlight.good");
  await player.sees(".status", /Hint: try [a-c][1-3]/);
  await player.press("Undo");
  await player.seesCell("a1", "empty");
  assert.equal(await player.count(".highlight"), 0);
  await player.press("Restart");
  await player.arrives(table.id);

  const rated = await startGame(server, { opponent: "bot", rated: true }, { x: table.x });
  await player.open(`/g/${rated.id}`);
  assert.deepEqual(await player.page.locator(".actions > *").allTextContents(), ["Cancel game"]);
  assert.equal(await player.page.getByRole("link", { name: "Analyse" }).count(), 0);
});
