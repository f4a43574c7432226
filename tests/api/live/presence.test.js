// Who is there: seats, claims, seeks whose hosts have left, and bots online. There are two servers.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, resultBy, startGame, Table, X_WINS } from "../../support/games.js";
import { serverForFile, startServer } from "../../support/server.js";
import { openSocket, openTopicSocket } from "../../support/socket.js";
import { age, checkDeadline } from "../../support/stored.js";
import { until } from "../../support/wait.js";

const server = await serverForFile();
const twin = await serverForFile({ database: server.database });
const { api } = server;

const FAST = { clock: { initial: 600, increment: 0 } };
const THERE = { away: false, claim_in_ms: null };

/** A server that stalls stops the clocks from its last heartbeat, which can be this long ago. */
const REWIND_S = 2;

/** Waits for a state of the game as a stranger, since a player's own long poll brings them back. */
const watch = (table, wanted) => new Table(table.game, api).until(wanted);
const untilAway = (table, side, away = true) => watch(table, (it) => it.seats[side].away === away);

/** Opens a socket on the game, and closes it once it has the game. */
async function dropIn(client, table) {
  const socket = await openSocket(client, table.id);
  await socket.game();
  await socket.close();
}

/** A game with running clocks, which O has left. */
async function leftByO(fields = FAST) {
  const table = await startGame(server, fields);
  await table.play("a1 b2");
  await dropIn(table.o.at(twin.url), table);
  await untilAway(table, "o");
  return table;
}

/** Makes it as if O had been away for at least `seconds` more. */
const lengthenAbsence = (table, seconds) =>
  server.sql("UPDATE games SET o_away_at_ms = o_away_at_ms - $2 WHERE id = $1", [
    table.id,
    (seconds + REWIND_S) * 1000,
  ]);

const refusedClaim = (table, side, cause) =>
  assertProblem(table.attempt(side, "claim"), 403, "not_allowed", cause);

test("a seat shows the rating that its player had when the game began", async () => {
  const first = await openGame(server);
  const newcomer = { rating: 1500, provisional: true, ...THERE };
  assert.deepEqual(first.game.seats, { x: newcomer, o: null });
  first.o = await api.newPlayer();
  await first.act("o", "join");
  const { ratings, seats } = await first.play(X_WINS);
  assert.deepEqual(seats, { x: newcomer, o: newcomer });

  await first.act("x", "rematch");
  await first.act("o", "rematch");
  const next = (await first.next()).game.seats;
  assert.deepEqual([next.x.rating, next.o.rating], [ratings.x.after, ratings.o.after]);

  const elsewhere = await startGame(server, { mode: "gravity", opponent: "bot" }, first);
  assert.deepEqual(elsewhere.game.seats.x, newcomer);
  assert.equal(elsewhere.game.seats.o.provisional, false);
  assert.equal((await startGame(server, { opponent: "local" })).game.seats.x.rating, null);
});

describe("a player who has left", { concurrency: true }, () => {
  test("loses a fast game to a claim, after a while", async () => {
    const table = await leftByO();
    const left = (await table.read()).seats.o.claim_in_ms;
    assert.ok(left > 0 && left <= (30 + REWIND_S) * 1000, `${left} ms`);
    await refusedClaim(table, "x", /more to come back/);
    await refusedClaim(table, "o", /has not left/);
    const stranger = await api.newPlayer();
    await assertProblem(stranger.send("POST", `${table.path}/claim`), 403, "not_a_player");

    await lengthenAbsence(table, 30);
    assertHas((await table.read()).seats.o, { away: true, claim_in_ms: 0 });
    const game = await table.act("x", "claim");
    assertHas(game, { status: "finished", result: resultBy("timeout", "x") });
    assert.ok(game.ratings.x.after > game.ratings.x.before);
    await refusedClaim(table, "x", /over/);
  });

  for (const [kind, fields] of [
    ["with no clock", {}],
    ["with a slow clock", { clock: { per_move: 3600 } }],
  ]) {
    test(`keeps a game ${kind}`, async () => {
      const table = await leftByO(fields);
      await lengthenAbsence(table, 86_400);
      assertHas((await table.read()).seats.o, { away: true, claim_in_ms: null });
      await refusedClaim(table, "x", /fast clock/);
    });
  }

  for (const [how, comeBack] of [
    ["opening a socket", (table) => openSocket(table.o, table.id)],
    [
      "signing a socket in",
      async (table) => {
        const socket = await openSocket(api, table.id);
        await socket.game();
        socket.send({ type: "auth", token: table.o.token });
        return socket;
      },
    ],
    ["acting over HTTP", (table) => table.act("o", "draw")],
    ["a long poll", (table) => table.o.get(`${table.path}?after=0`)],
  ]) {
    test(`is back by ${how}`, async () => {
      const table = await leftByO();
      await lengthenAbsence(table, 30);
      const socket = await comeBack(table);
      assertHas((await untilAway(table, "o", false)).seats.o, THERE);
      await refusedClaim(table, "x", /has not left/);
      await socket.close?.();
    });
  }

  test("is still there if another server has a socket of theirs", async () => {
    const table = await startGame(server, FAST);
    const kept = await openSocket(table.o, table.id);
    const { version } = await kept.game();
    await dropIn(table.o.at(twin.url), table);
    const game = await kept.game((it) => it.version > version && !it.seats.o.away);
    assertHas(game.seats.x, THERE);
    await kept.close();
  });

  test("is never one who only used HTTP, a spectator, or one whose server stopped", async () => {
    const [table, marker] = [await startGame(server, FAST), await startGame(server, FAST)];
    // With one move no clock runs, so no credit for an outage can raise the version.
    const { version } = await table.play("a1");
    const third = await startServer({ database: server.database });
    await (await openSocket(table.o.at(third.url), table.id)).game();
    await third.stop();
    await dropIn(await api.newPlayer(), table);

    await dropIn(marker.x, marker);
    await untilAway(marker, "x");
    assertHas(await table.read(), { version });
    await refusedClaim(table, "x", /has not left/);
  });
});

describe("a seek", { concurrency: true }, () => {
  const seek = (mode, fields) => openGame(server, { opponent: "anyone", mode, ...fields });
  const isListed = async ({ id }) => (await api.get("/api/lobby")).games.some((it) => it.id === id);

  test("is paired with nobody while its host is away", async () => {
    const table = await seek("qubic");
    await dropIn(table.x.at(twin.url), table);
    await untilAway(table, "x");
    assert.equal(await isListed(table), false);
    await assertProblem(api.send("POST", `${table.path}/join`), 403, "not_allowed", /has left/);
    const other = await seek("qubic");
    assertHas(other.game, { status: "waiting" });
    await other.act("x", "abort");

    const socket = await openSocket(table.x, table.id);
    await untilAway(table, "x", false);
    assertHas((await seek("qubic")).game, { id: table.id, status: "playing" });
    await socket.close();
  });

  test("lives while its host follows their inbox, and so can play the bot", async () => {
    const table = await seek("misere");
    await age(server, table.id, 40);
    const since = async () =>
      Number(
        (await server.sql("SELECT since_at_ms FROM games WHERE id = $1", [table.id]))[0]
          .since_at_ms,
      );
    const aged = await since();
    const socket = await openTopicSocket(table.x.at(twin.url));
    await socket.subscribe("inbox");
    await (await startGame(server, { opponent: "bot" }, table)).play("b2");
    await until(async () => (await since()) >= aged + 40_000, "the seek to be renewed");
    await age(server, table.id, 25);
    await checkDeadline(server, table.id);
    assert.equal(await isListed(table), true);

    await socket.close();
    await untilAway(table, "x");
  });

  test("with a slow clock does not need its host", async () => {
    const [slow, fast] = [
      await seek("gomoku", { clock: { per_move: 3600 } }),
      await seek("gomoku"),
    ];
    for (const table of [slow, fast]) await dropIn(table.x, table);
    await untilAway(fast, "x");
    assert.equal(await isListed(slow), true);
  });

  test("once taken counts down each side's first move", async () => {
    const table = await seek("gravity");
    assert.equal(table.game.first_move_ms, null);
    table.o = await api.newPlayer();
    assertHas(await table.act("o", "join"), { first_move_ms: 60_000 });
    await age(server, table.id, 10 + REWIND_S);
    assert.ok((await table.read()).first_move_ms <= 50_000);
    assertHas(await table.play("a"), { first_move_ms: 60_000 });
    assertHas(await table.play("b"), { first_move_ms: null });
    assertHas((await startGame(server)).game, { first_move_ms: null });
  });
});

describe("a bot is online", () => {
  const names = ({ bots }) => bots.map((bot) => bot.name).join();

  test("while any server has a socket on its inbox that is not hidden", async () => {
    const watcher = await openTopicSocket(api);
    assert.equal(names(await watcher.subscribe("lobby")), "");
    const bot = await api.newPlayer({ name: "Pebble", bot: true });
    const clients = [bot, bot.at(twin.url), await api.newPlayer()];
    const sockets = await Promise.all(clients.map(openTopicSocket));
    for (const socket of sockets) await socket.subscribe("inbox");
    await watcher.state("lobby", (lobby) => names(lobby) === "Pebble");

    const listed = "SELECT FROM online_players WHERE player_id = $1 AND until_ms > now_ms()";
    const untilRows = (count) =>
      until(async () => (await server.sql(listed, [bot.player.id])).length === count, "its rows");
    await untilRows(2);
    await sockets[0].close();
    await untilRows(1);
    assert.deepEqual(await api.get("/api/bots"), { bots: [bot.player] });

    sockets[1].send({ type: "visibility", hidden: true });
    await watcher.state("lobby", (lobby) => names(lobby) === "");
    await Promise.all([watcher, ...sockets].map((socket) => socket.close()));
  });

  test("while it long-polls its inbox", async () => {
    const bot = await twin.api.newPlayer({ name: "Poller", bot: true });
    const { tag } = await bot.get("/api/me/inbox");
    const waiting = bot.get(`/api/me/inbox?after=${tag}`);
    await until(async () => names(await api.get("/api/bots")) === "Poller", "the bot");
    await openGame(server, {}, bot);
    await waiting;
  });
});
