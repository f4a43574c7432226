// Settings, accounts, profiles and the leaderboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setDatabaseTime } from "../faults/time.js";
import { startGame, X_WINS } from "../support/games.js";
import { together } from "../support/wait.js";
import { siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();
// So that no run meets the end of a week, which empties that week's leaderboard.
await setDatabaseTime(server.database, Date.parse("2040-03-09T12:00Z"));

const PASSWORD = "correct horse battery";

async function openAccount(visitor) {
  await visitor.press("Settings");
  await visitor.press("Account");
}

async function win(x, o) {
  const table = await startGame(server, {}, { x, o });
  await table.play(X_WINS);
  return table;
}

test("an empty leaderboard says so", async () => {
  await (await visit("/leaderboard")).sees(".empty", "No rated game has finished");
});

test("a name is set and changed in settings, and a taken one is refused", async () => {
  await server.api.newPlayer({ name: "Robin" });
  const visitor = await visit("/");
  await visitor.press("Settings");
  for (const [name, outcome] of [
    ["Wren", /saved/],
    ["rOBIN", /taken|already/],
    ["Finch", /saved/],
  ]) {
    await visitor.field("Your name").fill(name);
    await visitor.press("Save");
    await visitor.sees(".outcome", outcome);
    assert.equal(await visitor.field("Your name").inputValue(), name);
  }
  await visitor.open("/help");
  await visitor.sees("#own-name", "Finch");
});

test("preferences take effect at once, and outlast a reload", async () => {
  const table = await startGame(server, { opponent: "local" });
  const prepare = (page) =>
    page.addInitScript(() => {
      OscillatorNode.prototype.start = () => Object.assign(window, { sounded: true });
      OscillatorNode.prototype.stop = () => {};
    });
  const player = await sit(table, "x", { prepare });
  const colours = () =>
    player.page.evaluate(() => [
      getComputedStyle(document.documentElement).backgroundColor,
      getComputedStyle(document.querySelector(".ruling")).stroke,
    ]);
  const before = await colours();
  await player.play("a1");

  await player.press("Settings");
  // The code for sounds has come by the time that this dialog opens.
  await player.sees("dialog");
  assert.equal(await player.page.evaluate(() => window.sounded), undefined);
  for (const label of ["Dark", "Chalk", "Always", "Coordinates", "Sound"]) {
    await player.field(label).check();
  }
  const chosen = await colours();
  assert.ok(chosen.every((colour, index) => colour !== before[index]));

  await player.open(`/g/${table.id}`);
  assert.deepEqual(await colours(), chosen);
  await player.sees(".coordinates", "abc");
  await player.cell("b2").click();
  await player.sees(".status", "Tap b2 again");
  await player.play("b2");
  await player.page.waitForFunction(() => window.sounded);
});

test("a transfer link brings the seat to another browser, once", async () => {
  const table = await startGame(server);
  const inApp = await sit(table, "x");
  await openAccount(inApp);
  await inApp.press("Make a transfer link");
  await inApp.sees(".outcome", "keep it to yourself");
  const link = await inApp.field("Transfer link").inputValue();

  const [other, late] = [await visit(link), await visit(link)];
  await other.press("Continue on this device");
  const row = await other.sees("#your-turn a");
  await other.loaded();
  await row.click();
  await other.play("b2");
  await late.press("Continue on this device");
  await late.sees(".outcome.error", /\w/);
});

test("a password lets a player sign out, and in again", async () => {
  const ada = await server.api.newPlayer({ name: "Ada" });
  const visitor = await visit("/help", { as: ada });
  await openAccount(visitor);
  await visitor.field("New password").fill(PASSWORD);
  await visitor.press("Save");
  await visitor.sees(".outcome", "Password saved");
  await visitor.sees("label", "Current password");
  await visitor.press("Sign out");
  await visitor.page.waitForURL("/");
  assert.deepEqual(await visitor.context.cookies(), []);

  await visitor.open("/signin");
  await visitor.field("Name").fill("ada");
  await visitor.field("Password").fill("not the password");
  await visitor.press("Sign in");
  await visitor.sees(".outcome.error", /password/);
  await visitor.field("Password").fill(PASSWORD);
  await visitor.press("Sign in");
  await visitor.page.waitForURL("/");
  await visitor.sees("#own-name", "Ada");
});

test("signing out without a password warns first, and deleting asks first", async () => {
  const leaver = await server.api.newPlayer({ name: "Leaver" });
  const visitor = await visit("/help", { as: leaver });
  await openAccount(visitor);
  await visitor.press("Sign out");
  await visitor.sees("dialog", "never get back");
  await visitor.press("Cancel");
  await visitor.press("Delete account");
  await visitor.press("Delete for good");
  await visitor.page.waitForURL("/");
  await visitor.open("/player/Leaver");
  await visitor.sees("h1", "Nobody has this name");
});

test("a page whose player is signed out elsewhere goes on as a spectator", async () => {
  const table = await startGame(server, { opponent: "local" });
  const player = await sit(table, "x");
  await player.play("b2");
  await player.context.request.delete("/api/sessions/current");
  await player.sees(".notes", "You are watching");
});

test("a profile shows the record, a rating chart, and games that open for replay", async () => {
  const grace = await server.api.newPlayer({ name: "Grace Ü" });
  await together(21, () => win(grace));
  const visitor = await visit(`/player/${encodeURIComponent("Grace Ü")}`);
  await visitor.sees("#record tr", /Classic\s+\d{4}\??\s+21\s+0\s+0/);
  await visitor.page.getByRole("img", { name: /^From \d{4} on .* to \d{4} on/ }).waitFor();
  await visitor.press("Show more");
  await visitor.has(".game-row >> nth=20");
  await (await visitor.sees(".game-row", "Won")).click();
  await visitor.arrives();
  await visitor.press("Previous move");
  await visitor.seesCell("c3", "empty");
});

test("the leaderboard is overall at first, filters, pages, and pins one's own row", async () => {
  const last = await server.api.newPlayer({ name: "Straggler" });
  const winners = await together(55, () => server.api.newPlayer());
  await Promise.all(winners.map((winner) => win(winner, last)));
  const { own } = await server.api.get("/api/leaderboard?player=Straggler");

  const visitor = await visit("/leaderboard", { as: last });
  const rating = visitor.page.getByRole("columnheader", { name: "Rating" });
  assert.equal(await rating.count(), 0);
  await visitor.sees("tfoot", new RegExp(`${own.rank}\\s+Straggler`));
  const csv = await server.api.get(await visitor.page.locator(".csv").getAttribute("href"));
  assert.match(csv, new RegExp(`\\n${own.rank},Straggler`));
  await visitor.press("Show more");
  await visitor.sees("tbody .own", "Straggler");
  assert.equal(await visitor.count("tfoot tr"), 0);

  await visitor.page.getByLabel(/^Game/).selectOption("classic");
  await rating.waitFor();
  await visitor.page.getByLabel(/^Period/).selectOption({ label: "This week (UTC)" });
  await visitor.sees(".utc", "Days begin at midnight UTC");
  await visitor.open(visitor.page.url());
  assert.equal(await visitor.page.getByLabel(/^Period/).inputValue(), "week");
  await rating.waitFor();
  await visitor.page.getByLabel(/^Game/).selectOption("qubic");
  await visitor.sees(".empty");
});
