// Clocks, and games that are abandoned. Time passes by moving a game's stored times back.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, openGame, resultBy, startGame } from "../support/games.js";
import { untilPolling } from "../support/metrics.js";
import { serverForFile } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { age, checkDeadline, DAY_S } from "../support/stored.js";
import { until } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

/** Tests of time left use steps of many minutes, so that the test's own time hardly shows. */
function assertMinutes({ clock }, x, o) {
  const minutes = [clock.x_ms, clock.o_ms].map((ms) => Math.round(ms / 60_000));
  assert.deepEqual(minutes, [x, o], JSON.stringify(clock));
}

/** A stall of the machine counts as an outage, and each credit for one raises the version too. */
function assertVersion({ version, clock }, expected) {
  if (clock.credited_ms === 0) assert.equal(version, expected);
  else assert.ok(version >= expected);
}

async function underWay(fields) {
  const table = await startGame(server, fields);
  await table.play("a1 b2");
  return table;
}

/** The game once `seconds` have passed, and the server has looked at its deadline. */
async function later(table, seconds) {
  await age(server, table.id, seconds);
  await checkDeadline(server, table.id);
  return table.read();
}

/** The game once it has ended, `seconds` from now, with nobody asking. */
async function endedAfter(table, seconds) {
  await age(server, table.id, seconds);
  const ended = "SELECT FROM games WHERE id = $1 AND status IN ('finished', 'aborted')";
  await until(async () => (await server.sql(ended, [table.id])).length, "the game to end");
  return table.read();
}

// The server looks at deadlines at intervals, so these tests wait side by side.
describe("with time passing", { concurrency: true }, () => {
  test("a clock repeats its settings, and starts once both sides have moved", async () => {
    const table = await startGame(server, { clock: { initial: 600, increment: 5 } });
    const full = {
      initial: 600,
      increment: 5,
      x_ms: 600_000,
      o_ms: 600_000,
      slow: false,
      credited_ms: 0,
      paused_ms: 0,
    };
    assert.deepEqual(table.game.clock, { ...full, running: null });
    await table.play("a1");
    assertHas(await later(table, 3600), { status: "playing", clock: { ...full, running: null } });
    assertHas((await table.play("b2")).clock, { running: "x", o_ms: 600_000 });
  });

  test("a total runs down for the side to move, and grows by the increment", async () => {
    const table = await underWay({ clock: { initial: 3600, increment: 120 } });
    const { version } = table.game;
    assertMinutes(await later(table, 600), 50, 60);
    assertVersion(table.game, version);
    assertMinutes(await table.play("c1"), 52, 60);
    assertMinutes(await later(table, 300), 52, 55);
    assert.equal(table.game.clock.running, "o");
  });

  test("a timer for each move starts afresh, and may last 14 days", async () => {
    const table = await underWay({ clock: { per_move: 14 * DAY_S } });
    assertMinutes(await later(table, 13 * DAY_S), 1440, 14 * 1440);
    await table.play("c1");
    assertMinutes(await table.play("b1"), 14 * 1440, 14 * 1440);
  });

  test("offers, renames and refused moves buy no time", async () => {
    const table = await underWay({ clock: { per_move: 3600 } });
    await age(server, table.id, 600);
    await table.act("x", "draw");
    await table.decline("x", "draw");
    await table.x.patch("/api/me", { name: "Stalling" });
    await table.attempt("x", "moves", { move: "a1" });
    await table.act("x", "moves", { move: "a1", ply: 0 });
    assertMinutes(await table.read(), 50, 60);
  });

  test("a takeback gives nobody the other's time", async () => {
    const table = await underWay({ clock: { initial: 3600, increment: 0 } });
    await age(server, table.id, 54 * 60);
    await table.play("c1");
    await table.act("x", "takeback");
    assertMinutes(await table.act("o", "takeback"), 6, 60);
    assert.equal(table.game.clock.running, "x");
  });

  test("clocks stop at the end", async () => {
    const table = await underWay({ clock: { initial: 3600, increment: 0 } });
    await age(server, table.id, 600);
    const game = await table.act("o", "resign");
    assertMinutes(game, 50, 60);
    assert.equal(game.clock.running, null);
    assert.deepEqual(await later(table, 7200), game);
  });

  test("a real second's timer ends the game once, and watchers are told", async () => {
    const table = await startGame(server, { clock: { per_move: 1 } });
    const socket = await openSocket(api, table.id);
    await table.play("a1");
    const started = performance.now();
    const { version } = await table.play("b2");
    const game = await socket.game(({ status }) => status === "finished");
    assert.ok(performance.now() - started > 990);
    assertHas(game, { result: resultBy("timeout", "o") });
    assertVersion(game, version + 1);
    assertHas(game.clock, { x_ms: 0, running: null });
    const { stats } = await api.get(`/api/players/${encodeURI(game.players.o.name)}`);
    assertHas(stats[0], { games: 1, wins: 1 });
    await socket.close();
  });

  test("a move that comes after the time is up is refused, and the loss stands", async () => {
    const table = await underWay({ clock: { per_move: 3600 } });
    // Only the move can reveal this: the server's own check is still an hour away.
    await server.sql("UPDATE games SET since_at_ms = since_at_ms - 3700000 WHERE id = $1", [
      table.id,
    ]);
    await assertProblem(table.attempt("x", "moves", { move: "c1" }), 409, "game_over");
    assertHas(await table.read(), { ply: 2, result: resultBy("timeout", "o") });
  });

  test("a rated game left for 14 days is lost by the side to move", async () => {
    const table = await underWay();
    assertHas(await later(table, 14 * DAY_S - 600), { status: "playing" });
    assertHas(await endedAfter(table, 600), { result: resultBy("timeout", "o") });
    assert.ok(table.game.ratings.x.after < table.game.ratings.x.before);
  });

  test("a move starts the 14 days again, and an offer does not", async () => {
    const table = await underWay();
    await age(server, table.id, 13 * DAY_S);
    await table.play("c1");
    assertHas(await later(table, 13 * DAY_S), { status: "playing" });
    await table.act("o", "draw");
    await table.decline("o", "draw");
    assertHas(await endedAfter(table, DAY_S), { result: resultBy("timeout", "x") });
  });

  for (const [kind, make] of Object.entries({
    "an unrated game": () => underWay({ rated: false }),
    "a local game": () => underWay({ opponent: "local" }),
    "a game that nobody joined": () => openGame(server),
    "a timed game with no move": () => startGame(server, { clock: { per_move: 5 } }),
  })) {
    test(`${kind} is aborted after 14 days`, async () => {
      const table = await make();
      const { status } = table.game;
      assertHas(await later(table, 14 * DAY_S - 600), { status });
      assertHas(await endedAfter(table, 600), { status: "aborted", result: null });
    });
  }
});

describe("with strangers", { concurrency: true }, () => {
  // Each test seeks on a board of its own, so that they do not pair with each other.
  const seek = (width) => openGame(server, { opponent: "anyone", mode: `grid-${width}x3-3` });

  async function pair(width) {
    const table = await seek(width);
    const other = await seek(width);
    return Object.assign(table, { o: other.x, game: other.game });
  }

  async function untilNoticed(table) {
    const fresh = "SELECT FROM games WHERE id = $1 AND since_at_ms > now_ms() - 30000";
    await until(async () => (await server.sql(fresh, [table.id])).length, "a watcher to count");
  }

  test("a seek that nobody watches for 60 s is aborted", async () => {
    const table = await seek(4);
    assertHas(await endedAfter(table, 60), { status: "aborted" });
    assert.ok(!(await api.get("/api/lobby")).games.some((game) => game.id === table.id));
  });

  test("nobody is paired with a seeker who has gone", async () => {
    const gone = await seek(5);
    // An outage's credit can reach back to a heartbeat from before the seek, hence the 5 s more.
    await server.sql("UPDATE games SET since_at_ms = since_at_ms - 65000 WHERE id = $1", [gone.id]);
    const { game } = await seek(5);
    assert.deepEqual([game.status, game.id === gone.id], ["waiting", false]);
  });

  test("a seek that is polled stays open", async () => {
    const table = await seek(6);
    await age(server, table.id, 40);
    const { version } = await table.read();
    await untilNoticed(table);
    assertHas(await later(table, 40), { status: "waiting", version });
  });

  test("a seek that is watched by a socket or a long poll stays open", async () => {
    const [watched, polled] = [await seek(7), await seek(8)];
    const socket = await openSocket(api, watched.id);
    const poll = api.get(`${polled.path}?turn=o&wait=55`);
    await untilPolling(server, 1);
    await Promise.all([watched, polled].map((table) => age(server, table.id, 40)));
    await Promise.all([watched, polled].map(untilNoticed));
    await polled.act("x", "abort");
    await Promise.all([poll, socket.close()]);
  });

  test("a side that takes 60 s over its first move aborts the game", async () => {
    const table = await pair(9);
    assertHas(await later(table, 40), { status: "playing" });
    await table.play("a1");
    assertHas(await later(table, 40), { status: "playing" });
    await table.act("o", "draw");
    assertHas(await endedAfter(table, 20), { status: "aborted", ratings: null });
  });

  test("once both have moved, the 60 s no longer apply", async () => {
    const table = await pair(10);
    await table.play("a1 b2");
    assertHas(await later(table, 3600), { status: "playing" });
  });
});
