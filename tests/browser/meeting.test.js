// People finding each other: challenges, the lobby, whose turn it is, and watching.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setDatabaseTime } from "../faults/time.js";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { openTopicSocket } from "../support/socket.js";
import { together, until } from "../support/wait.js";
import { assertReadable, longestName } from "./overlap.js";
import { phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();
const { api } = server;
// A day has just begun, so that its leaderboard lasts through the tests.
await setDatabaseTime(server.database, new Date().setUTCHours(24, 0, 0, 0));

const players = (...names) => Promise.all(names.map((name) => api.newPlayer({ name })));
const challenge = (host, { player }, fields) =>
  openGame(server, { invitee: player.name, ...fields }, host);
const seek = (host, fields) => openGame(server, { opponent: "anyone", ...fields }, host);
const titleBecomes = ({ page }, pattern) =>
  page.waitForFunction((source) => new RegExp(source).test(document.title), pattern.source);

test("an empty site shows its welcome, and one with a seek opens on that", async () => {
  const first = await visit("/", phone(390, 660));
  await first.sees(".hero p", "with no sign-up");
  await first.sees("#lobby", "Nobody is waiting");
  const table = await seek(await api.newPlayer({ name: "Early" }));
  await first.sees("#lobby a", "Classic with Early");

  const second = await visit("/", phone(390, 660));
  const { y, height } = await (await second.sees("#lobby a")).boundingBox();
  assert.ok(y + height < 440, `The seek ends ${y + height} px down.`);
  assert.equal(await second.page.getByText("with no sign-up").isVisible(), false);
  await table.act("x", "abort");
  await second.sees("#lobby", "Nobody is waiting");
});

test("/watch follows the public games over one socket, and asks for nothing else", async () => {
  const traffic = [];
  const prepare = async (page) => {
    // With time running, the page would start to poll if the socket were slow to answer.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    page.on("websocket", (socket) => traffic.push(new URL(socket.url()).pathname));
    page.on("request", (request) => traffic.push(new URL(request.url()).pathname));
  };
  const watcher = await visit("/watch", { prepare });
  await watcher.sees(".empty", "No public game");
  await startGame(server, { rated: false });
  const [x, o] = await players(longestName(1), longestName(2));
  const tables = [
    await startGame(server, {}, { x, o }),
    await startGame(server, { mode: "gomoku" }),
  ];
  await tables[1].play("h8 i9");
  await tables[0].play("a1 a2 b2 a3");
  await watcher.sees(".live-boards a", "Gomoku · 2 moves");
  await watcher.sees(".live-boards a", "Classic · 4 moves");
  assert.equal(await watcher.count(".live-boards a"), 2);
  assert.equal(await watcher.count(".live-boards .mark"), 6);
  await watcher.sees(".with-stones", "Gomoku");
  assert.equal(await watcher.count(".with-stones"), 1);
  await watcher.page.clock.resume();
  await assertReadable(watcher, "/watch");
  await watcher.assertAccessible("/watch");
  await tables[0].play("c3");
  await watcher.sees(".live-boards a", "X won");
  assert.deepEqual(traffic.filter((path) => path.startsWith("/api/")).sort(), [
    "/api/lobby",
    "/api/session",
    "/api/ws",
  ]);
  await (await watcher.sees(".live-boards a", "Gomoku")).click();
  assert.equal(await watcher.arrives(), tables[1].id);
});

test("a challenge from a profile is heard on another page, and accepted there", async () => {
  const [ada, ben] = await players("Ada", "Ben");
  const invitee = await visit("/help", { as: ben });
  const host = await visit("/player/Ben", { as: ada });
  await host.press("Challenge");
  await host.sees("dialog h2", "Challenge Ben");
  await host.press("Send challenge");
  const id = await host.arrives();
  await host.open("/leaderboard");

  await invitee.sees(".alert", /Ada challenges you\s*Ultimate · Rated/);
  await invitee.hears("Ada challenges you");
  await invitee.assertAccessible("a challenge");
  await invitee.press("Accept");
  assert.equal(await invitee.arrives(), id);
  await host.sees(".alert", "Your game against Ben has begun");
  await (await host.sees(".alert a", "Go to the game")).click();
  assert.equal(await host.arrives(), id);
});

test("a challenge from the leaderboard is declined, and its host is told anywhere", async () => {
  const [cleo, dan] = await players("Cleo", "Dan");
  await (await startGame(server, {}, { x: cleo, o: dan })).play(X_WINS);
  const host = await visit("/leaderboard?mode=classic", { as: cleo });
  assert.equal(await host.button("Challenge Cleo").count(), 0);
  await host.press("Challenge Dan");
  await host.press("Send challenge");
  await host.arrives();
  await host.open("/help");

  const invitee = await visit("/", { as: dan });
  await invitee.sees("#challenges", "Classic with Cleo");
  await invitee.press("Decline");
  await invitee.lacks("#challenges li");
  await host.sees(".toast", "Dan declined your challenge");
});

test("a player blocks a challenger, unblocks them, and turns challenges off", async () => {
  const [pest, victim] = await players("Pest", "Victim");
  const table = await challenge(pest, victim);
  const visitor = await visit("/", { as: victim });
  await visitor.press("Block");
  await (await visitor.sees("dialog button", "Block")).click();
  await visitor.lacks("#challenges li");
  assert.equal((await table.read()).status, "aborted");
  await visitor.open("/player/Pest");
  await visitor.sees("button", "Unblock");

  await visitor.press("Settings");
  await visitor.press("Account");
  await (await visitor.sees(".blocked button")).click();
  await visitor.sees(".outcome", "Pest is no longer blocked");
  await visitor.field("Let others challenge me").click();
  await visitor.sees(".outcome", "Nobody can challenge you now");
  assert.deepEqual(await victim.get("/api/me/privacy"), { challenges: false, blocked: [] });

  const refused = await visit("/", { as: pest });
  await refused.press("Play a friend");
  await refused.page.getByText("Challenge by name").click();
  for (const [name, why] of [
    ["Nobody", "Nobody has that name"],
    ["victim", "not taking challenges"],
  ]) {
    await refused.field("Their name on this site").fill(name);
    await refused.press("Send challenge");
    await refused.sees(".outcome.error", why);
  }
});

test("the title and the badge count one's turns, and Next game goes to the most urgent", async () => {
  const x = await api.newPlayer();
  const timed = async (per_move) => {
    const table = await startGame(server, { clock: { per_move } }, { x });
    await table.play("a1 a2");
    return table;
  };
  const [, urgent, next] = [await timed(3 * 86400), await timed(3600), await timed(86400)];
  const prepare = (page) =>
    page.addInitScript(() => {
      navigator.setAppBadge = async (count) => Object.assign(window, { badge: count });
    });
  const visitor = await visit("/help", { as: x, prepare });
  await titleBecomes(visitor, /^\(3\) /);
  await visitor.page.locator("#next-game").click();
  assert.equal(await visitor.arrives(), urgent.id);
  await visitor.play("b2");
  await titleBecomes(visitor, /^\(2\) /);
  assert.equal(await visitor.page.evaluate(() => window.badge), 2);
  await visitor.page.locator("#next-game").click();
  assert.equal(await visitor.arrives(urgent.id), next.id);
});

test("the start page lists every open game, with one's turns first", async () => {
  const x = await api.newPlayer();
  const oldest = await startGame(server, {}, { x });
  await together(205, () => openGame(server, { rated: false }, x));
  const visitor = await visit("/", { as: x });
  const first = await visitor.sees("main .game-row");
  assert.equal(await first.getAttribute("href"), `/g/${oldest.id}`);
  assert.match(await first.innerText(), /Your turn/);
  await visitor.press("Show all your games");
  await visitor.has("#your-games li >> nth=204");
  await oldest.play("b2");
  await visitor.lacks("#your-turn li");
  assert.equal(await visitor.count("#your-games li"), 206);
  assert.equal(await visitor.button("Show all your games").isVisible(), false);
});

test("a page hears of a rename and a sign-out on another device", async () => {
  const [player] = await players("Before");
  await player.put("/api/me/password", { password: "first horse" });
  const visitor = await visit("/leaderboard", { as: player });
  await player.patch("/api/me", { name: "After" });
  await visitor.sees(".toast", "Your name is now After");
  await visitor.sees("#own-name", "After");
  await player.put("/api/me/password", { password: "second horse", current: "first horse" });
  await visitor.sees(".signed-out", "You were signed out");
});

test("the start page, leaderboard, profile, sign-in and dialogs are readable on phones", async () => {
  const [me, rival, seeker] = await players(...[3, 4, 5].map(longestName));
  const terms = { mode: "gravity-10x10-5", clock: { initial: 1209599, increment: 86399 } };
  await (await startGame(server, {}, { x: me, o: rival })).play(X_WINS);
  await server.sql("UPDATE standings SET wins = 12345, draws = 2345, losses = 3456");
  await startGame(server, terms, { x: me, o: rival });
  await challenge(rival, me, terms);
  await seek(seeker, terms);
  await me.put(`/api/me/blocks/${seeker.player.name}`);

  const visitor = await visit("/", { as: me });
  for (const part of ["#challenges", "#your-turn", "#lobby", "#in-play"])
    await visitor.sees(`${part} li`);
  await assertReadable(visitor, "the start page");
  await visitor.assertAccessible("the start page");
  for (const button of ["Play the bot", "Play a friend", "Settings"]) {
    await visitor.dismiss();
    await visitor.press(button);
    await visitor.sees("dialog");
    await assertReadable(visitor, button);
  }
  await visitor.press("Account");
  await visitor.sees(".blocked");
  await assertReadable(visitor, "the account");
  await visitor.press("Delete account");
  await assertReadable(visitor, "the question");

  await visitor.open("/signin");
  await visitor.sees(".alert");
  await visitor.page.setViewportSize({ width: 320, height: 568 });
  await visitor.assertFitsWidth("the alert");
  await visitor.press("Later");
  await assertReadable(visitor, "signing in");
  for (const path of [
    "/leaderboard?mode=classic&period=day",
    "/leaderboard?mode=classic",
    `/player/${rival.player.name}`,
  ]) {
    await visitor.open(path);
    await visitor.sees("td.draws");
    await assertReadable(visitor, path);
  }
});

test("a seeker is shown the nearest seeks, and takes one with a tap", async () => {
  const [me, near, far] = await players("Seeker", "Near", "Far");
  const mine = await seek(me, { mode: "qubic", clock: { initial: 180, increment: 2 } });
  const visitor = await visit(`/g/${mine.id}`, { as: me, ...phone(390, 700) });
  await seek(far, { mode: "qubic", clock: { per_move: 86400 } });
  const wanted = await seek(near, { mode: "qubic", clock: { initial: 300, increment: 3 } });
  const match = await visitor.sees(".match:first-child", /Qubic with Near.*5 min \+ 3 s/);
  await assertReadable(visitor, "a seek");
  await visitor.assertAccessible("a seek");
  await match.tap();
  assert.equal(await visitor.arrives(mine.id), wanted.id);
  assert.equal((await wanted.read()).players.o.name, "Seeker");
  assert.equal((await mine.read()).status, "aborted");
});

test("a seeker plays the bot meanwhile, keeps the seek, and is called when it is taken", async () => {
  const [me, stranger] = await players("Patient", "Stranger");
  const terms = { mode: "vanishing", clock: { initial: 180 } };
  const mine = await seek(me, terms);
  const visitor = await visit(`/g/${mine.id}`, { as: me });
  await visitor.press("Play the bot while you wait");
  const botGame = await visitor.arrives(mine.id);
  await visitor.sees(".toast", "Still looking for an opponent");
  await visitor.play("b2");
  const isListed = async () => (await api.get("/api/lobby")).games.some(({ id }) => id === mine.id);
  await until(isListed, "the seek to be listed");
  // It is this page that keeps the seek, and not the memory of the last one.
  await visitor.page.goto("about:blank");
  await until(async () => !(await isListed()), "the seek to leave the lobby");
  await visitor.open(`/g/${botGame}`);
  await until(isListed, "the seek to return");

  assert.equal((await seek(stranger, terms)).id, mine.id);
  await visitor.sees(".alert", "Your game against Stranger has begun");
  await (await visitor.sees(".alert a", "Go to the game")).click();
  assert.equal(await visitor.arrives(botGame), mine.id);
});

test("when one seek is taken, its host's other fast seeks go, and a slow one stays", async () => {
  const me = await api.newPlayer();
  const seekAt = (clock) => seek(me, { mode: "misere", clock });
  const [taken, fast, slow] = await Promise.all(
    [{ initial: 180 }, { initial: 300 }, { per_move: 86400 }].map(seekAt),
  );
  const visitor = await visit("/help", { as: me });
  const other = await api.newPlayer();
  await challenge(other, me);
  await visitor.sees(".alert", "challenges you");
  await other.post(`${taken.path}/join`);
  await fast.until(({ status }) => status === "aborted");
  await visitor.sees(".alert", "has begun");
  assert.equal((await slow.read()).status, "waiting");
  await slow.act("x", "abort");
});

test("a fast game calls its player back, and no challenge covers its buttons", async () => {
  const [x, o, caller] = await players("Wanderer", "Waiter", "Caller");
  const table = await startGame(server, { clock: { initial: 600 } }, { x, o });
  await table.play("a1 a2 b2");
  const visitor = await visit("/help", { as: x, ...phone(390, 700) });
  await visitor.sees(".alert", "Your game against Waiter is still going");
  await (await visitor.sees(".alert a", "Go to the game")).click();
  assert.equal(await visitor.arrives(), table.id);
  await visitor.sees(".seat.x .caption span", "You");

  const offered = await challenge(caller, x);
  await visitor.sees(".toast", "Caller challenges you");
  assert.equal(await visitor.count(".alert"), 0);
  await table.act("o", "resign");
  await visitor.sees(".alert", "Caller challenges you");
  await offered.act("x", "abort");
  await visitor.sees(".toast", "Caller withdrew the challenge");
});

test("a finished game leads to a challenge, whose page suits host, invitee and others", async () => {
  const [x, o] = await players(longestName(6), "Hal");
  const played = await startGame(server, {}, { x, o });
  await played.play(X_WINS);
  const host = await visit(`/g/${played.id}`, { as: x });
  await host.page.getByRole("link", { name: "Challenge Hal" }).click();
  await host.press("Send challenge");
  const id = await host.arrives(played.id);
  await host.sees(".status", "Waiting for Hal");
  assert.equal((await api.get(`/api/games/${id}`)).mode, "classic");

  const other = await visit(`/g/${id}`);
  await other.sees(".waiting", "The seat is kept for Hal");
  assert.equal(await other.button("Join").count(), 0);
  const invitee = await visit(`/g/${id}`, { as: o });
  await invitee.sees(".status", `${x.player.name} challenges you`);
  await assertReadable(invitee, "a challenge");
  await invitee.press("Accept");
  await host.play("b2");
  await invitee.play("a1");
});

test("a bot that comes online is listed, and can be challenged", async () => {
  const visitor = await visit("/");
  const bot = await api.newPlayer({ name: "Pebble", bot: true });
  const socket = await openTopicSocket(bot);
  await socket.subscribe("inbox");
  await visitor.press("Challenge Pebble");
  await visitor.press("Send challenge");
  const id = await visitor.arrives();
  await socket.state("inbox", ({ challenges }) => challenges[0]?.id === id);
  await socket.close();
});
