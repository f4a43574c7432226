// Play for everyone: the keyboard, screen readers, contrast, reduced motion and forced colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame, X_WINS } from "../support/games.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

const MOST_TAB_STOPS = 30;

const focusedCell = ({ page }) => page.evaluate(() => document.activeElement.dataset.cell);

async function type({ page }, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function tabTo(visitor, name) {
  await visitor.button(name).waitFor();
  for (let stop = 0; stop < MOST_TAB_STOPS; stop++) {
    if (await visitor.button(name).evaluate((button) => button === document.activeElement)) return;
    await type(visitor, "Tab");
  }
  assert.fail(`Tab never reached ${name}.`);
}

test("a whole game is joined, played and offered again by keyboard alone", async () => {
  const x = await server.api.newPlayer({ name: "Ada" });
  const { id } = await x.post("/api/games", { mode: "classic" });
  const o = await visit(`/g/${id}`);
  await tabTo(o, "Join");
  await type(o, "Enter");
  await o.has("[data-cell]:focus");

  const turns = [
    ["a2", "PageDown Home Enter", "a1"],
    ["a3", "ArrowUp ArrowRight Space", "b2"],
    ["b1", "End PageUp ArrowUp Enter", "c3"],
  ];
  for (const [move, keys, reply] of turns) {
    await x.post(`/api/games/${id}/moves`, { move });
    await o.hears(`Ada played ${move}. Your turn.`);
    await type(o, keys);
    await o.hears(`You played ${reply}.`);
    assert.equal(await focusedCell(o), reply);
  }
  await o.hears("You win!");
  await tabTo(o, "Rematch");
  await type(o, "Enter");
  await o.hears("You offered another game");
});

test("a move that comes before the page knows its own seat is still announced as one's turn", async () => {
  const x = await server.api.newPlayer({ name: "Eager" });
  const { id } = await x.post("/api/games", { mode: "classic" });
  const o = await visit(`/g/${id}`);
  await o.page.route("**/api/session", async (route) => {
    await x.post(`/api/games/${id}/moves`, { move: "b2", ply: 0 });
    await route.continue();
  });
  await o.press("Join");
  await o.hears("Eager played b2. Your turn.");
});

test("a game is started by keyboard, and Escape gives the focus back", async () => {
  const visitor = await visit("/");
  await tabTo(visitor, "Play on this device");
  await type(visitor, "Enter");
  await visitor.sees("dialog");
  await visitor.dismiss();
  await visitor.has("[data-opponent=local]:focus");
  await type(visitor, "Enter");
  await visitor.has("[type=submit]:focus");
  await type(visitor, "Enter");
  await visitor.arrives();
});

test("a dialog opens again even before the closed one has left the page", async () => {
  const visitor = await visit("/");
  await visitor.press("Play a friend");
  await visitor.sees("dialog");
  await visitor.page.evaluate(() => {
    document.querySelector("dialog").close();
    document.querySelector("[data-opponent=local]").click();
  });
  await visitor.has("dialog[open] [value=local]:checked");
});

test("the board is one tab stop, entered at the board in play, which is announced", async () => {
  const table = await startGame(server, { mode: "ultimate" });
  const o = await sit(table, "o");
  await table.play("f6");
  await o.hears(/played f6\. Your turn\. Play in the top right board\./);
  assert.equal(await o.page.locator("#announcer").getAttribute("aria-live"), "polite");
  await o.page.locator(".seat.o a").focus();
  await type(o, "Tab");
  assert.equal(await focusedCell(o), "h8");
  await type(o, "Tab");
  assert.equal(await focusedCell(o), undefined);
});

test("B jumps to the board in play, and from one open board to the next", async () => {
  const table = await startGame(server, { mode: "ultimate" });
  await table.play("b9 d9 c9");
  const o = await sit(table, "o");
  await type(o, "b");
  assert.equal(await focusedCell(o), "h8");
  await type(o, "ArrowUp ArrowLeft Enter");
  await o.seesCell("g9", "O");
  await table.act("x", "moves", { move: "a9" });
  await o.seesCell("a9", "X");
  await type(o, "b");
  assert.equal(await focusedCell(o), "b5");
  await type(o, "b");
  assert.equal(await focusedCell(o), "e5");

  // A game with one board has no use for the hint.
  await o.sees(".keys", "jumps to the board in play");
  await o.open(`/g/${(await startGame(server)).id}`);
  await o.sees(".cells");
  assert.equal(await o.page.locator(".keys").isVisible(), false);
});

test("marks are drawn stroke by stroke, unless motion is reduced", async () => {
  const table = await startGame(server);
  await table.play("b2");
  const x = await sit(table, "x", { reducedMotion: "no-preference" });
  const stroke = x.page.locator(".board .mark path").first();
  const animation = () => stroke.evaluate((path) => getComputedStyle(path).animationName);
  assert.equal(await animation(), "stroke");
  await x.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});

test("under forced colours the board takes the system's, and marks differ by shape", async () => {
  const table = await startGame(server);
  await table.play("b2 a1");
  const x = await sit(table, "x", { forcedColors: "active" });
  const style = (selector, property) =>
    x.page.locator(selector).evaluate((it, name) => getComputedStyle(it)[name], property);
  assert.equal(await style(".board .mark.x", "stroke"), await style("html", "color"));
  assert.equal(await style(".panel", "fill"), await style("html", "backgroundColor"));
  assert.deepEqual([await x.count(".mark.x path"), await x.count(".mark.o path")], [2, 1]);
});

test("axe finds nothing on the pages around the game", async () => {
  const table = await startGame(server, {}, { x: await server.api.newPlayer({ name: "Grace" }) });
  await table.play(X_WINS);
  await startGame(server, {}, { x: table.x });
  await (await server.api.newPlayer()).post("/api/games", { opponent: "anyone" });
  const visitor = await visit("/", { as: table.x, ...phone(320, 568) });
  const paths = ["/", "/leaderboard?mode=classic", "/player/Grace", "/player/Nobody", "/help"];
  for (const path of [...paths, "/signin", "/g/unknown", "/signin#code", "/nowhere"]) {
    await visitor.open(path);
    await visitor.assertAccessible(path);
    await visitor.assertFitsWidth(path);
  }
});

test("axe finds nothing in a game, from the invitation to the result", async () => {
  const x = await server.api.newPlayer();
  const { id } = await x.post("/api/games", { mode: "classic" });
  const host = await visit(`/g/${id}`, { as: x });
  await host.assertAccessible("the invitation");
  await (await visit(`/g/${id}`)).assertAccessible("the free seat");

  const table = await startGame(server, { mode: "ultimate", clock: { per_move: 600 } }, { x });
  await table.play("b9 d9 c9 g9 a9");
  await table.act("o", "draw");
  await host.open(`/g/${table.id}`);
  await host.assertAccessible("a game with an offer");
  await table.act("o", "resign");
  await host.sees(".status", "You win!");
  await host.assertAccessible("the result");
  await host.open(`/g/${(await startGame(server, { opponent: "local" }, { x })).id}`);
  await host.assertAccessible("a game on one device");
});

test("axe finds nothing in any dialog", async () => {
  const visitor = await visit("/", { as: await server.api.newPlayer() });
  await visitor.page.getByRole("button", { name: /^Custom board/ }).click();
  await visitor.field("Bot").check();
  await visitor.page.getByLabel(/^Clock/).selectOption("total");
  await visitor.assertAccessible("a new game");
  await visitor.press("Close");
  for (const [button, title] of [
    ["Settings", "Settings"],
    ["Account", "Account"],
    ["Delete account", "Delete the account of"],
  ]) {
    await visitor.press(button);
    await visitor.sees("dialog h2", title);
    await visitor.loaded();
    await visitor.assertAccessible(title);
  }
});
