// Two servers on one database, behind nginx. A game's players are on different ones.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertHas, resultBy, startGame } from "../support/games.js";
import { untilPolling } from "../support/metrics.js";
import { startPostgres } from "../support/postgres.js";
import { startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { age, storedMoves } from "../support/stored.js";
import { together } from "../support/wait.js";
import { assertCountedOnce, persist, signUp, startCrowd, watch } from "./crowd.js";
import { startNginx } from "./proxy.js";

const cluster = await startPostgres();
const database = await cluster.createDatabase();
// Both start at once on an empty database, so they also race to migrate it.
const servers = await together(2, () => startServer({ database }));
const { apis, stop: stopNginx } = await startNginx(servers);
after(() =>
  together(2, (index) => servers[index].stop()).finally(() =>
    Promise.all([stopNginx(), cluster.stop()]),
  ),
);

const [first, second] = servers;
const splitGame = async (fields) =>
  startGame({}, fields, { x: await signUp(apis[0]), o: await signUp(apis[1]) });

/** Ends and starts each server in turn, politely and then not. */
async function restartEach(meanwhile) {
  for (const ending of ["stop", "kill"]) {
    for (const server of servers) {
      await server[ending]();
      await meanwhile();
      await server.start();
      await meanwhile();
    }
  }
}

/** Kills both servers, lets `meanwhile` change the database, and starts both at once. */
async function outage(meanwhile) {
  await together(2, (index) => servers[index].kill());
  await meanwhile();
  await together(2, (index) => servers[index].start());
}

test("a move at one server wakes a long poll and a socket at the other", async () => {
  const table = await splitGame();
  const socket = await openSocket(table.o, table.id);
  const poll = table.o.get(`${table.path}?turn=o&wait=55`);
  await untilPolling(second, 1);
  const game = await table.play("a1");
  assert.deepEqual([await poll, await socket.game(({ ply }) => ply === 1)], [game, game]);
  await socket.close();
});

test("of two moves for one ply, sent to different servers, one is stored", async () => {
  await together(20, async () => {
    const table = await splitGame();
    const replies = await together(2, (index) => {
      const body = { move: ["a1", "c3"][index], ply: 0 };
      return table.x.at(servers[index].url).send("POST", `${table.path}/moves`, body);
    });
    const [stored, refused] = replies.sort((a, b) => a.status - b.status);
    assert.deepEqual([stored.status, refused.body.code], [200, "stale_ply"]);
    assert.deepEqual((await table.read()).moves, stored.body.moves);
  });
});

test("as each is restarted in turn, no move is lost and no watcher stays behind", async (t) => {
  const crowd = await startCrowd(t, apis);
  await restartEach(() => crowd.progress());
  await crowd.finishAndAudit(database);
});

test("as each is restarted in turn, every timeout, bot move and result happens once", async () => {
  const timed = await together(8, async () => {
    const table = await splitGame({ clock: { per_move: 3600 } });
    await table.play("a1 b2");
    return table;
  });
  const endings = timed.map((table, index) => watch(apis[index % 2], table.id));
  const x = await signUp(apis[0]);
  const bots = await together(4, () =>
    startGame({}, { opponent: "bot", level: 1, mode: "gomoku" }, { x }),
  );
  const startVersion = bots[0].game.version;

  // At each step a clock runs out. Each server goes down just as the bots have moves to answer.
  const due = [...timed];
  await restartEach(async () => {
    await age(first, due.pop().id, 3600);
    if (due.length % 2 === 1) return;
    for (const table of bots) {
      const { legal, ply } = await persist(x, "GET", `${table.path}?turn=x`);
      await persist(x, "POST", `${table.path}/moves`, { move: legal[ply * 9], ply });
    }
  });

  for (const [index, table] of timed.entries()) {
    const last = (await endings[index]).at(-1);
    assertHas(last, { result: resultBy("timeout", "o") });
    // A slow start after a kill is an outage, and each credit for one makes a version too.
    if (last.clock.credited_ms === 0) assertHas(last, { version: table.game.version + 1 });
    assertHas(await table.read(), { result: last.result, version: last.version });
    await assertCountedOnce(table.o, [last]);
  }
  for (const table of bots) {
    const game = await persist(x, "GET", `${table.path}?turn=x`);
    assertHas(game, { ply: 8, version: startVersion + 8 });
    assert.deepEqual(await storedMoves(first, game), game.moves);
  }
});

test("an hour with every server down is charged to nobody, and is credited once", async () => {
  const [quick, slow] = await together(2, async (index) => {
    const table = await splitGame({ clock: { initial: [600, 7200][index], increment: 0 } });
    await table.play("a1 b2");
    await age(first, table.id, 300);
    return table;
  });
  const seek = await quick.x.post("/api/games", { opponent: "anyone" });
  await outage(async () => {
    for (const { id } of [quick, slow, seek]) await age(first, id, 3600);
    await first.sql("UPDATE heartbeat SET beat_at_ms = beat_at_ms - 3600000");
  });

  const minutes = ({ clock }) =>
    [clock.x_ms, clock.o_ms, clock.credited_ms].map((ms) => Math.round(ms / 60_000));
  assert.deepEqual(minutes(await slow.read()), [115, 120, 60]);
  assert.deepEqual(minutes(await quick.play("c1")), [5, 10, 60]);
  assert.deepEqual(minutes(await quick.play("b1")), [5, 10, 60]);
  assertHas(await quick.o.post(`/api/games/${seek.id}/join`), { status: "playing" });
});

test("a clock that ran out before the servers went down ends the game after, once", async () => {
  const table = await splitGame({ clock: { per_move: 600 } });
  await table.play("a1 b2");
  await outage(() => age(first, table.id, 900));
  const last = (await watch(apis[1], table.id)).at(-1);
  assertHas(last, { result: resultBy("timeout", "o") });
  await assertCountedOnce(table.x, [last]);
});

test("a watcher catches up on a move whose notification was lost", async () => {
  const table = await splitGame();
  const socket = await openSocket(table.o, table.id);
  await socket.game();
  await first.sql("UPDATE games SET moves = '{0}', version = version + 1 WHERE id = $1", [
    table.id,
  ]);
  await first.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                   WHERE datname = current_database() AND pid <> pg_backend_pid()`);
  assertHas(await socket.game(), { moves: ["a1"] });
  await socket.close();
});
