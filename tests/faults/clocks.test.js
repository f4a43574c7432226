// A clock runs only while its player could have seen the position and stored a move. Each test has
// a site of its own, and they wait side by side.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, resultBy, startGame, X_WINS } from "../support/games.js";
import { metric } from "../support/metrics.js";
import { connect, sql, startPostgres } from "../support/postgres.js";
import { frame, OPCODE, openRawSocket } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { until } from "../support/wait.js";
import { holdCommits } from "./commits.js";
import { persist, signUp } from "./crowd.js";
import { moveToSmallDisk, noSmallDisk } from "./disk.js";
import { startDatabaseProxy } from "./proxy.js";
import { lasting, leaveTime, setDatabaseClock } from "./time.js";

const HOUR_MS = 3_600_000;
const WINNING_MOVE = { move: "c3", ply: 4 };

const running = [];
after(async function stopAll() {
  if (running.length > 0) await Promise.resolve(running.pop().stop()).finally(stopAll);
});

/** Has something stopped after the last test, and before whatever was started earlier. */
async function kept(starting) {
  const started = await starting;
  running.push(started);
  return started;
}

const shared = await kept(startPostgres());

async function startSite(database) {
  return kept(startServer({ database: database ?? (await shared.createDatabase()) }));
}

/** So many sites start at once that any may be too slow for a moment, so these players persist. */
const newGame = async (server, fields) =>
  startGame(server, fields, { x: await signUp(server.api), o: await signUp(server.api) });

/** A rated game with ten minutes each, in which X is to move and can win at once. */
async function aboutToWin(server) {
  const table = await newGame(server, { clock: { initial: 600, increment: 0 } });
  await table.play("a1 a2 b2 a3");
  return table;
}

const sendWin = (table) => table.attempt("x", "moves", WINNING_MOVE);

async function assertWins(table, x = table.x) {
  const game = await persist(x, "POST", `${table.path}/moves`, WINNING_MOVE);
  assertHas(game.result, { winner: "x", reason: "line" });
  return game;
}

async function assertFlagFalls(table) {
  assertHas(await table.until((game) => game.result), { result: resultBy("timeout", "o") });
}

const untilReadiness = (server, status) =>
  until(
    async () => (await server.api.send("GET", "/readyz")).status === status,
    `/readyz to answer ${status}`,
  );

describe("nobody loses on time", { concurrency: true }, () => {
  for (const ending of ["stop", "kill"]) {
    test(`who has 2 s left and needs 4 s to reconnect, after a ${ending} and a restart`, async () => {
      const server = await startSite();
      const table = await aboutToWin(server);
      await server[ending]();
      await leaveTime(server.database, table, "x", 2000);
      const restartedAt = Date.now();
      await server.start();

      // X never comes back, which shows for how long a move would still have been in time.
      await assertFlagFalls(table);
      const [row] = await server.sql("SELECT ended_at_ms FROM games WHERE id = $1", [table.id]);
      assert.ok(row.ended_at_ms - restartedAt >= 2000 + 5000);
    });
  }

  test("while the disk is full", { skip: noSmallDisk }, async () => {
    const cluster = await kept(startPostgres());
    const disk = await moveToSmallDisk(cluster, 64);
    const server = await startSite(await cluster.createDatabase());
    const twin = await startSite(server.database);
    const table = await aboutToWin(server);

    await disk.fill();
    await assertProblem(sendWin(table), 503, "unavailable");
    await leaveTime(server.database, table, "x", 4000);
    await assertProblem(server.api.send("GET", "/readyz"), 503, "unavailable");
    await server.logLine(/disk is full/);
    // Longer than X's time and the grace together, and X does not even try again.
    await lasting(10_000);
    await assertProblem(server.api.send("GET", "/readyz"), 503, "unavailable");

    await disk.free();
    await untilReadiness(server, 200);
    assert.ok((await assertWins(table, table.x.at(twin.url))).clock.credited_ms >= 10_000);
  });

  test("on a move that waits for a synchronous standby", async () => {
    const primary = await kept(startPostgres());
    const database = await primary.createDatabase();
    const standby = await kept(primary.startStandby());
    const server = await startSite(database);
    const table = await newGame(server, { clock: { per_move: 6 } });
    await table.play("a1");
    const watcher = await openSocket(table.x, table.id);
    const gate = await holdCommits(database, table.id);

    // This move starts X's clock. It is in its commit when the standby goes.
    const reply = table.attempt("o", "moves", { move: "b2" });
    await gate.reached();
    await standby.crash();
    await gate.open();
    await untilReadiness(server, 503);
    watcher.send({ type: "ping" });
    assertHas(await watcher.next("pong"), { ready: false });
    await assertProblem(reply, 503, "unavailable");
    await lasting(3000);
    assert.ok(watcher.inbox.all.every(({ game }) => !game || game.ply === 1));

    await standby.start();
    assertHas(await watcher.game((game) => game.ply === 2), { status: "playing" });
    const game = await persist(table.x, "POST", `${table.path}/moves`, { move: "c3", ply: 2 });
    assertHas(game, { ply: 3 });
    await untilReadiness(server, 200);
    await watcher.close();
  });

  for (const [what, lock] of [
    ["the game's row", (id) => `SELECT FROM games WHERE id = '${id}' FOR UPDATE`],
    ["the whole table", () => "LOCK TABLE games"],
  ]) {
    test(`while somebody else holds ${what}`, async () => {
      const server = await startSite();
      const table = await aboutToWin(server);
      const holder = await connect(server.database);
      await holder.query(`BEGIN; ${lock(table.id)}`);
      await assertProblem(sendWin(table), 503, "unavailable");
      await holder.end();
      await table.until((game) => game.clock.credited_ms >= 1000);
      await assertWins(table);
    });
  }

  test("whose own server is cut off from the database, while another is not", async () => {
    const healthy = await startSite();
    const proxy = await kept(startDatabaseProxy(healthy.database));
    // The proxy runs in this process, which can be too busy to let a connection through in time.
    const cutOff = await until(() => startSite(proxy.url).catch(() => null), "a second server");
    const table = await aboutToWin(cutOff);
    proxy.hang();
    await leaveTime(healthy.database, table, "x", 1500);
    await assertProblem(sendWin(table), 503, "unavailable");
    await assertWins(table, table.x.at(healthy.url));
    proxy.recover();
    proxy.cut();
  });

  test("whose move waits in the writer's queue, even to another server's sweeper", async () => {
    const server = await startSite();
    await startSite(server.database);
    const [table, other] = [await aboutToWin(server), await newGame(server)];
    const gate = await holdCommits(server.database, other.id);
    const ahead = other.act("x", "moves", { move: "a1", ply: 0 });
    await gate.reached();

    const reply = sendWin(table);
    const queued = async () => (await metric(server, 'noughts_queue_length{queue="writer"}')) > 0;
    await until(queued, "the move to arrive");
    // After a stall, clocks are paused, and X's starts in the future.
    await sql(
      server.database,
      `UPDATE games SET x_left_ms = greatest(now_ms() - since_at_ms, 0) + 100, check_at_ms = 1
       WHERE id = $1`,
      [table.id],
    );
    await lasting(900);
    await gate.open();
    await Promise.all([ahead, reply]);
    assert.ok((await assertWins(table)).clock.x_ms > 0);
  });

  test("by a socket's round trip, of which half a second is forgiven", async () => {
    const server = await startSite();
    const table = await aboutToWin(server);
    const raw = await openRawSocket(server, table.id, { token: table.x.token });
    const ping = await raw.payload(OPCODE.ping);
    await lasting(1000);
    raw.socket.write(frame(OPCODE.pong, ping));
    raw.socket.write(frame(OPCODE.text, JSON.stringify({ type: "ping" })));
    while ((await raw.message()).type !== "pong");

    const stored = async () =>
      (await server.sql("SELECT * FROM games WHERE id = $1", [table.id]))[0];
    const [before, sent] = [await stored(), performance.now()];
    raw.socket.write(frame(OPCODE.text, JSON.stringify({ type: "move", ...WINNING_MOVE })));
    await table.until((game) => game.result);
    const [after, tookMs] = [await stored(), performance.now() - sent];
    raw.socket.destroy();

    const creditMs = after.credited_ms - before.credited_ms;
    const elapsedMs = after.since_at_ms - before.since_at_ms - creditMs;
    const forgivenMs = elapsedMs - (before.x_left_ms - after.x_left_ms);
    assert.ok(
      forgivenMs >= Math.min(500, elapsedMs) && forgivenMs <= 501 + tookMs,
      `${forgivenMs}`,
    );
  });

  test("when the database's clock jumps, and flags and the leaderboard go on", async () => {
    const server = await startSite();
    const [table, deserted] = [await aboutToWin(server), await aboutToWin(server)];
    const seats = { x: table.x, o: table.o };
    const beaten = "SELECT FROM heartbeat WHERE beat_at_ms > now_ms() - 2000";
    for (const offsetMs of [HOUR_MS, 400 * 24 * HOUR_MS]) {
      await setDatabaseClock(server.database, offsetMs);
      await until(async () => (await server.sql(beaten)).length, "a heartbeat after the jump");
      assert.ok((await table.act("o", "draw")).clock.x_ms > 540_000);
      await (await startGame(server, {}, seats)).play(X_WINS);
      await setDatabaseClock(server.database, 0);
      const setBack = () =>
        server.sql("SELECT FROM heartbeat WHERE set_back_ms > $1", [offsetMs / 2]);
      await until(async () => (await setBack()).length, "a heartbeat after the jump back");
    }

    await assertWins(table);
    const query = new URLSearchParams({ period: "day", player: table.x.player.name });
    assertHas((await table.x.get(`/api/leaderboard?${query}`)).own, { wins: 1 });

    await server.stop();
    const stored = "SELECT credited_ms::float8 AS before FROM games WHERE id = $1";
    const [{ before }] = await server.sql(stored, [deserted.id]);
    await leaveTime(server.database, deserted, "x", 500);
    await server.start();
    assert.ok((await deserted.read()).clock.credited_ms > before);
    await assertFlagFalls(deserted);
  });

  test("after a restart with 50,000 timed games, and moves and flags go on", async () => {
    const server = await startSite();
    const [table, deserted] = [await aboutToWin(server), await aboutToWin(server)];
    await server.stop();
    await server.sql(
      `INSERT INTO games OVERRIDING SYSTEM VALUE
     SELECT copy.* FROM games g, generate_series(1, 50000) n, jsonb_populate_record(g,
       jsonb_build_object('id', 'copy' || lpad(n::text, 8, '0'), 'serial', n + 1000)) copy
     WHERE g.id = $1`,
      [table.id],
    );
    await leaveTime(server.database, deserted, "x", 100);
    await server.start();

    const watcher = await openSocket(server.api, "copy00049000");
    await watcher.game((game) => game.version > table.game.version);
    for (let round = 0; round < 5; round++) await (await startGame(server)).play(X_WINS);
    await assertFlagFalls(deserted);
    assert.ok((await assertWins(table)).clock.credited_ms >= 5000);
    assert.doesNotMatch(server.log, /statement timeout/);
    await watcher.close();
  });
});
