// Web Push, from two servers on one database to a stand-in for a push service.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { startGame } from "../../support/games.js";
import { pushServiceForFile } from "../../support/push-service.js";
import { serverForFile, startServer } from "../../support/server.js";
import { openTopicSocket } from "../../support/socket.js";
import { age, DAY_S } from "../../support/stored.js";
import { openContest } from "../../support/tournaments.js";
import { until } from "../../support/wait.js";

const service = await pushServiceForFile();
const server = await serverForFile(service.serverOptions);
const second = await serverForFile({ ...service.serverOptions, database: server.database });

async function subscriber(status, headers) {
  const player = await server.api.newPlayer();
  const browser = service.browser(status, headers);
  await player.put("/api/me/push", browser.subscription);
  return Object.assign(player, browser);
}

const kindsOf = ({ messages }) => messages.all.map(({ text }) => text.kind);

/** Waits until a game's reminder fits an SQL condition. */
const reminderWhere = (id, condition) =>
  until(async () => {
    const sql = `SELECT FROM reminders WHERE game_id = $1 AND ${condition}`;
    return (await server.sql(sql, [id])).length > 0;
  }, `a reminder with ${condition}`);

/** Makes a game's reminder due now, and waits until a server has looked at it. */
async function lookAgain(id) {
  await server.sql("UPDATE reminders SET due_at_ms = 1 WHERE game_id = $1", [id]);
  await reminderWhere(id, "due_at_ms > 1");
}

test("an absent player is told of their turn, in a signed message that only they can read", async () => {
  const x = await subscriber();
  const o = await server.api.newPlayer({ name: 'Lin "\\" 林' });
  const { id } = await startGame(server, { clock: { per_move: DAY_S } }, { x, o });
  const { text, headers, key, claims } = await x.messages.next();
  assert.deepEqual(text, { kind: "turn", game: id, opponent: o.player.name });
  assert.deepEqual([headers["content-encoding"], headers.topic], ["aes128gcm", id]);
  assert.ok(Number(headers.ttl) > DAY_S / 2);
  assert.deepEqual([claims.aud, claims.sub], [service.origin, server.url]);
  assert.ok(claims.exp * 1000 > Date.now() && claims.exp * 1000 < Date.now() + DAY_S * 1000);
  const expected = { key, endpoint: x.subscription.endpoint };
  for (const { url } of [server, second])
    assert.deepEqual(await x.at(url).get("/api/me/push"), expected);
});

test("each turn is told once, whichever server changes the game", async () => {
  const [x, o] = [await subscriber(), await subscriber()];
  const { id, path } = await startGame(server, {}, { x, o });
  await x.messages.next();
  await o.at(second.url).post(`${path}/draw`);
  await x.delete(`${path}/draw`);
  await lookAgain(id);
  await x.at(second.url).post(`${path}/moves`, { move: "b2" });
  await o.messages.next();
  await o.post(`${path}/moves`, { move: "a1" });
  await x.messages.next();
  await lookAgain(id);
  assert.deepEqual([kindsOf(x), kindsOf(o)], [["turn", "turn"], ["turn"]]);
});

test("a challenge is told to its invitee", async () => {
  const [host, invitee] = [await subscriber(), await subscriber()];
  const { id } = await host.post("/api/games", { invitee: invitee.player.name });
  const { text } = await invitee.messages.next();
  assert.deepEqual(text, { kind: "challenge", game: id, opponent: host.player.name });
  assert.deepEqual(kindsOf(host), []);
});

test("a tournament's game names the opponent as the tournament does", async () => {
  const contest = await openContest(server, { system: "swiss" });
  const entrants = [await subscriber(), await subscriber()];
  for (const [i, entrant] of entrants.entries())
    await entrant.post(`${contest.path}/join`, { name: `Pupil ${i}` });
  const [game] = (await contest.order("start")).games;
  const mover = entrants.findIndex(({ player }) => player.id === game.x);
  const { text } = await entrants[mover].messages.next();
  assert.deepEqual(text, { kind: "turn", game: game.id, opponent: `Pupil ${1 - mover}` });
});

test("a near deadline is told once, and its reminder ends with the game", async () => {
  const x = await subscriber();
  const table = await startGame(server, { clock: { per_move: DAY_S } }, { x });
  await table.play("b2 a1");
  // Hours are rounded, since an outage adds a few seconds to a deadline.
  await reminderWhere(
    table.id,
    "ply = 2 AND told = 1 AND round((due_at_ms - began_at_ms) / 3600000.0) = 18",
  );
  await age(server, table.id, 20 * 3600);
  await lookAgain(table.id);
  const { headers } = await x.messages.next(({ text }) => text.kind === "deadline");
  assert.equal(Math.round(headers.ttl / 3600), 4);
  await lookAgain(table.id);

  await table.act("x", "resign");
  await server.sql("UPDATE reminders SET due_at_ms = 1 WHERE game_id = $1", [table.id]);
  const left = () => server.sql("SELECT FROM reminders WHERE game_id = $1", [table.id]);
  await until(async () => (await left()).length === 0, "the reminder to go");
  assert.equal(kindsOf(x).filter((kind) => kind === "deadline").length, 1);
});

test("a player with the site in view is told nothing until they hide it", async () => {
  const x = await subscriber();
  const socket = await openTopicSocket(x.at(second.url));
  await socket.subscribe("inbox");
  const online = "SELECT FROM online_players WHERE player_id = $1 AND until_ms > now_ms()";
  await until(async () => (await server.sql(online, [x.player.id])).length, "x to be online");
  const { id } = await startGame(server, {}, { x });
  await reminderWhere(id, "told = 0 AND due_at_ms > began_at_ms");
  assert.deepEqual(kindsOf(x), []);
  socket.send({ type: "visibility", hidden: true });
  await x.messages.next();
  await socket.close();
});

test("a service that hangs holds up neither a move nor another message", async () => {
  const [x, o] = [await subscriber(null), await subscriber()];
  const table = await startGame(server, {}, { x, o });
  await x.messages.next();
  await table.play("b2");
  await o.messages.next();
  assert.doesNotMatch(server.log + second.log, /Timeout/);
});

test("410 ends a subscription; a refusal or a redirect is logged without its secret", async () => {
  const elsewhere = service.browser();
  const moved = await subscriber(307, { location: elsewhere.subscription.endpoint });
  const [gone, refused] = [await subscriber(410), await subscriber(500)];
  for (const x of [gone, refused, moved]) await startGame(server, {}, { x });
  await until(async () => !(await gone.get("/api/me/push")).endpoint, "the subscription to end");
  for (const status of [500, 307])
    await until(() => (server.log + second.log).includes(`status ${status}`), "a line in the log");
  assert.doesNotMatch(server.log + second.log, /secret-/);
  assert.ok((await refused.get("/api/me/push")).endpoint);
  assert.deepEqual(kindsOf(elsewhere), []);
});

test("a subscription ends on request, with its session, or when another player takes the browser", async () => {
  const stored = ({ subscription }) =>
    server.sql("SELECT player_id FROM push_subscriptions WHERE endpoint = $1", [
      subscription.endpoint,
    ]);
  for (const path of ["/api/me/push", "/api/sessions/current", "/api/me"]) {
    const player = await subscriber();
    assert.equal((await stored(player)).length, 1);
    await player.delete(path);
    assert.deepEqual(await stored(player), [], path);
  }
  const [first, next] = [await subscriber(), await subscriber()];
  await next.put("/api/me/push", first.subscription);
  assert.deepEqual(
    [await stored(first), await stored(next)],
    [[{ player_id: next.player.id }], []],
  );
});

test("a subscription at another host, or with bad keys, is refused", async () => {
  const player = await server.api.newPlayer();
  const put = (changes) =>
    player.send("PUT", "/api/me/push", { ...service.browser().subscription, ...changes });
  await assertProblem(
    put({ endpoint: `${second.url}/healthz` }),
    400,
    "bad_request",
    /--push-hosts/,
  );
  await assertProblem(put({ p256dh: "BAAA" }), 400, "bad_request", /p256dh/);
  await assertProblem(put({ auth: undefined }), 400, "bad_request", /auth/);
  assert.equal((await player.get("/api/me/push")).endpoint, null);
});

test("the operator can turn it off", async (t) => {
  const closed = await startServer({ database: server.database, args: ["--push-hosts", "none"] });
  t.after(() => closed.stop());
  const player = await closed.api.newPlayer();
  assert.equal((await player.get("/api/me/push")).key, null);
  const { subscription } = service.browser();
  await assertProblem(player.send("PUT", "/api/me/push", subscription), 403, "not_allowed");
});
