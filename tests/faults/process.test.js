// One server and its private PostgreSQL: either is killed or stopped, under play.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertHas, startGame } from "../support/games.js";
import { untilPolling } from "../support/metrics.js";
import { serverForFile } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { storedMoves } from "../support/stored.js";
import { until } from "../support/wait.js";
import { holdCommits } from "./commits.js";
import { startCrowd } from "./crowd.js";

const server = await serverForFile();

test("kill -9 of the server loses nothing that was acknowledged", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  for (let round = 0; round < 3; round++) {
    await server.kill();
    await server.start();
    await crowd.progress();
  }
  await crowd.finishAndAudit(server.database);
});

test("SIGTERM and Ctrl-C stop the server and its database cleanly", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  for (const signal of ["SIGTERM", "SIGINT"]) {
    const { postgresPid } = server;
    await server.stop(signal);
    assert.throws(() => process.kill(postgresPid, 0), { code: "ESRCH" });
    await server.start();
    await crowd.progress();
  }
  await crowd.finishAndAudit(server.database);
});

test("SIGTERM answers long polls, closes sockets, and finishes a move in flight", async () => {
  const [table, quiet] = [await startGame(server), await startGame(server)];
  const socket = await openSocket(server.api, quiet.id);
  const poll = server.api.get(`${quiet.path}?turn=o&wait=55`);
  await untilPolling(server, 1);
  const gate = await holdCommits(server.database, table.id);
  const move = table.play("b2");
  await gate.reached();

  const stopped = server.stop();
  assertHas(await poll, { ply: 0 });
  await gate.open();
  assertHas(await move, { moves: ["b2"] });
  assert.equal(await socket.closed(), 1001);
  await stopped;

  await server.start();
  assert.deepEqual(await storedMoves(server, table.game), ["b2"]);
});

test("the private PostgreSQL is restarted if it dies", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  for (const signal of ["SIGKILL", "SIGQUIT"]) {
    const { postgresPid } = server;
    process.kill(postgresPid, signal);
    const replaced = () => server.sql("SELECT").then(() => server.postgresPid !== postgresPid);
    await until(() => replaced().catch(() => false), "another PostgreSQL");
    await crowd.progress();
  }
  await crowd.finishAndAudit(server.database);
});
