// Two people and a link: inviting, joining, playing, offers, and the end of a game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DRAWN, openGame, startGame, X_WINS } from "../support/games.js";
import { startServer } from "../support/server.js";
import { LAN_HOST, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

test("two browsers play a shared link to its end, and then a rematch", async () => {
  const host = await visit("/");
  await host.page.getByRole("button", { name: /^Classic/ }).click();
  await host.press("Start game");
  const id = await host.arrives();
  await host.sees(".loopback", "only on this computer");
  await host.page.waitForFunction(() => document.querySelector(".scan img").naturalWidth > 0);

  const guest = await visit(await host.field("Link to this game").inputValue());
  await guest.field("Your name (optional)").fill("Lin");
  await guest.press("Join");
  await host.sees(".seat.o", "Lin");
  await host.sees(".status", "Your turn");
  assert.match(await host.page.title(), /Your turn/);
  assert.doesNotMatch(await guest.page.title(), /Your turn/);

  for (const [ply, move] of X_WINS.split(" ").entries()) await [host, guest][ply % 2].play(move);
  await host.sees(".status", "You win!");
  await host.sees(".seat.x", /\d{4} \(\+\d+\)/);
  await guest.sees(".seat.o", /\d{4} \(−\d+\)/);
  await guest.has(".line.win");
  assert.equal((await server.api.get("/api/leaderboard")).rows[0].wins, 1);
  const review = host.page.getByRole("link", { name: "Review" });
  assert.equal(await review.getAttribute("href"), `/analysis?game=${id}&review=1`);

  await guest.press("Rematch");
  await host.sees(".offer", "Lin wants another game");
  await host.press("Rematch");
  assert.equal(await host.arrives(id), await guest.arrives(id));
  await guest.sees(".status", "Your turn");
  await guest.sees(".series", /1 – 0 Lin/);
});

test("a name that the host types is kept when they go straight on to copy the link", async () => {
  const table = await openGame(server);
  const host = await sit(table, "x");
  await host.field("Who is inviting?").fill("Hasty");
  await host.press("Copy link");
  await table.until(({ players }) => players.x.name === "Hasty");
});

test("a site that makes up names has no field for one", async (t) => {
  const strict = await startServer({ database: server.database, args: ["--made-up-names"] });
  t.after(() => strict.stop());
  const [invitation, local] = [
    await openGame(strict),
    await startGame(strict, { opponent: "local" }),
  ];
  for (const [{ id }, as, ready] of [
    [invitation, invitation.x, ".copy"],
    [invitation, null, ".waiting button"],
    [local, local.x, ".seat.x .name"],
  ]) {
    const visitor = await visit(`/g/${id}`, { as, origin: strict.url });
    await visitor.sees(ready);
    assert.equal(await visitor.count("main input:not([readonly]):visible"), 0);
  }
});

test("joining needs no name, a reload keeps the seat, and a third visitor watches", async () => {
  const ada = await server.api.newPlayer();
  const { id } = await ada.post("/api/games", { mode: "classic", first: "o" });
  const [guest, late] = [await visit(`/g/${id}`), await visit(`/g/${id}`)];
  assert.equal((await ada.get(`/api/games/${id}`)).status, "waiting");
  await guest.press("Join");
  await guest.sees(".status", "Your turn");
  await guest.page.reload();
  await guest.play("b2");

  await late.seesCell("b2", "O");
  await late.sees(".notes", "You are watching");
  assert.equal(await late.button("Join").count(), 0);
  await late.cell("a1").click({ force: true });
  await late.sees(".toast", "You are watching");
});

test("over plain HTTP by a name of the network, the cookie and copying still work", async () => {
  const origin = `http://${LAN_HOST}:${server.port}`;
  const host = await visit("/", { origin, prepare: (page) => page.clock.install() });
  assert.equal(await host.page.evaluate(() => isSecureContext), false);
  await host.press("Play a friend");
  await host.press("Start game");
  const id = await host.arrives();
  await host.sees(".copy");
  // The button says "Copied" only for a moment.
  await host.page.clock.pauseAt(Date.now() + 60_000);
  await host.press("Copy link");
  await host.sees("button", "Copied");
  await host.page.clock.resume();
  assert.equal(await host.page.locator(".loopback").isVisible(), false);

  await host.press("Settings");
  await host.field("Your name").press("ControlOrMeta+V");
  assert.equal(await host.field("Your name").inputValue(), `${origin}/g/${id}`);

  const guest = await visit(`/g/${id}`, { origin });
  await guest.press("Join");
  await host.page.reload();
  await host.play("e5");
  await guest.play("e6");
});

test("the share sheet gets the link, where the system has one", async () => {
  const ada = await server.api.newPlayer();
  const { id, url } = await ada.post("/api/games");
  const prepare = (page) =>
    page.addInitScript(() => {
      navigator.share = async (data) => Object.assign(window, { shared: data });
    });
  const host = await visit(`/g/${id}`, { as: ada, prepare });
  await host.press("Share…");
  assert.equal(await host.page.evaluate(() => window.shared.url), url);
});

test("a refused move says why, and changes nothing", async () => {
  const table = await startGame(server, { mode: "ultimate" });
  const { version } = await table.play("e5");
  const o = await sit(table, "o");
  await o.cell("e5").click({ force: true });
  await o.sees(".toast", "That cell is taken");
  await o.cell("a1").click({ force: true });
  await o.sees(".toast", "That board is not in play");
  assert.equal((await table.read()).version, version);
  await o.play("d4");
  await o.cell("a1").click({ force: true });
  await o.sees(".toast", "not your turn");
});

test("offers can be made, withdrawn, declined and accepted", async () => {
  const table = await startGame(server);
  await table.play("b2 a1 c3");
  const [x, o] = [await sit(table, "x"), await sit(table, "o")];
  await x.press("Offer draw");
  await o.hears("offers a draw");
  await x.press("Withdraw");
  await o.lacks(".offers .offer");

  await x.press("Take back");
  await o.press("Decline");
  await x.sees(".offers .answer");
  await x.lacks(".offers .offer");
  await x.press("Take back");
  // One request's reply may still be on its way when the next button is pressed.
  await o.page.route("**/takeback", (route) => route.fetch());
  await o.press("Accept");
  await x.seesCell("c3", "empty");

  await o.press("Offer draw");
  await x.press("Accept");
  await o.sees(".status", /a draw.*agreed/s);
});

test("resigning asks first, and a game can be called off before it begins", async () => {
  const table = await startGame(server);
  await table.play("b2 a1");
  const x = await sit(table, "x");
  await x.press("Resign");
  await x.press("Cancel");
  await x.lacks("dialog");
  assert.equal((await table.read()).status, "playing");
  await x.press("Resign");
  await x.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await x.sees(".status", "You resigned");

  await x.open(`/g/${(await startGame(server, {}, { x: table.x })).id}`);
  await x.press("Cancel game");
  await x.sees(".status", "Game called off");
});

test("a game is replayed by buttons, keys and its move list, with a link to each position", async () => {
  const table = await startGame(server);
  await table.play(DRAWN);
  const viewer = await visit(`/g/${table.id}#2`);
  await viewer.seesCell("a2", "empty");
  await viewer.seesCell("a1", "O, last move");

  await viewer.page.keyboard.press("ArrowRight");
  await viewer.seesCell("a2", "X, last move");
  assert.match(viewer.page.url(), /#3$/);
  await viewer.press("First position");
  await viewer.seesCell("b2", "empty");
  await viewer.press("Move 5, X b1");
  await viewer.seesCell("b1", "X, last move");
  await viewer.page.keyboard.press("End");
  await viewer.seesCell("c3", "X, last move");
  assert.doesNotMatch(viewer.page.url(), /#/);

  const download = viewer.page.waitForEvent("download");
  await viewer.page.getByRole("link", { name: "Download record" }).click();
  assert.equal(await (await download).failure(), null);
});

test("a name is shown as text, whatever it holds", async () => {
  const name = "<img src=x><b>&amp;";
  const table = await startGame(server, {}, { x: await server.api.newPlayer({ name }) });
  await table.play(X_WINS);
  const viewer = await visit(`/g/${table.id}`);
  await viewer.sees(".status", `${name} wins`);
  await viewer.page.getByRole("link", { name }).click();
  await viewer.sees("h1", name);
  await viewer.open("/leaderboard");
  await viewer.sees("tbody", name);
  assert.equal(await viewer.count("img"), 0);
});
