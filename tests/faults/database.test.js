// The database crashes, hangs, loses its connections, or has a row locked, all under play.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, startGame, X_WINS } from "../support/games.js";
import { connect, startPostgres } from "../support/postgres.js";
import { runNoughts, startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { storedMoves } from "../support/stored.js";
import { until } from "../support/wait.js";
import { holdCommits } from "./commits.js";
import { assertCountedOnce, persist, startCrowd } from "./crowd.js";
import { startDatabaseProxy } from "./proxy.js";

const cluster = await startPostgres();
const database = await cluster.createDatabase();
const proxy = await startDatabaseProxy(database);
const server = await startServer({ database: proxy.url });
after(() => server.stop().finally(() => Promise.all([proxy.stop(), cluster.stop()])));

async function assertUnavailable(reply) {
  const { headers } = await assertProblem(reply, 503, "unavailable");
  assert.match(headers["retry-after"], /^[1-9]\d*$/);
}

/** While the database is away, whatever needs it is refused, and the rest goes on. */
function assertOutage(table) {
  return Promise.all([
    assertUnavailable(server.api.send("GET", "/readyz")),
    assertUnavailable(server.api.send("GET", table.path)),
    assertUnavailable(table.x.send("GET", "/api/me")),
    assertUnavailable(table.attempt("x", "moves", { move: "c1" })),
    ...["/healthz", "/", "/api/position"].map((path) => server.api.get(path)),
  ]);
}

test("a crash and restart of PostgreSQL loses nothing that was acknowledged", async (t) => {
  const table = await startGame(server);
  const crowd = await startCrowd(t, [server.api]);
  for (let round = 0; round < 2; round++) {
    await cluster.crash();
    await assertOutage(table);
    await cluster.start();
    await crowd.progress();
  }
  await crowd.finishAndAudit(database);
  assertHas(await table.read(), { ply: 0 });
});

test("connections that are cut again and again lose nothing, and repeat nothing", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  for (let round = 0; round < 8; round++) {
    proxy.cut();
    await crowd.progress();
  }
  await crowd.finishAndAudit(database);
});

test("a cut between commit and reply is a 503, and the move and its result count once", async () => {
  const table = await startGame(server);
  await table.play("a1 a2 b2 a3");
  const watcher = await openSocket(server.api, table.id);
  await watcher.game();
  const gate = await holdCommits(database, table.id);
  const body = { move: "c3", ply: 4 };
  const reply = table.attempt("x", "moves", body);
  await gate.reached();
  proxy.cut();
  await assertUnavailable(reply);
  assert.ok(watcher.inbox.all.every(({ game }) => game.ply === 4));
  await gate.open();

  const shown = await watcher.game((game) => game.status === "finished");
  assert.deepEqual(await storedMoves(server, shown), X_WINS.split(" "));
  assert.deepEqual(await persist(table.x, "POST", `${table.path}/moves`, body), shown);
  await assertCountedOnce(table.x, [shown]);
  await watcher.close();
});

test("a commit whose fate is unknown is never replayed", async () => {
  const table = await startGame(server, { opponent: "local" });
  await table.play("a1 a2 b2");
  const gate = await holdCommits(database, table.id);
  const reply = table.attempt("x", "takeback");
  await gate.reached();
  proxy.cut();
  await gate.open();
  await assertUnavailable(reply);
  await persist(table.x, "POST", `${table.path}/join`);
  assert.deepEqual(await storedMoves(server, table.game), ["a1", "a2"]);
});

test("a command that the database refuses does not fail the others in its batch", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  const table = await startGame(server);
  await server.sql(`ALTER TABLE games ADD CONSTRAINT jam CHECK (id <> '${table.id}') NOT VALID`);
  for (let round = 0; round < 30; round++) {
    await assertProblem(table.attempt("x", "moves", { move: "a1" }), 500, "internal");
  }
  await server.sql("ALTER TABLE games DROP CONSTRAINT jam");
  await crowd.finishAndAudit(database);
  assertHas(await table.play("b2"), { moves: ["b2"] });
});

test("a row that someone else has locked holds up its own game alone", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  const table = await startGame(server, { opponent: "local" });
  const holder = await connect(database);
  t.after(() => holder.end());
  const lock = () => holder.query(`BEGIN; SELECT FROM games WHERE id = '${table.id}' FOR UPDATE`);

  await lock();
  await Promise.all([
    assertUnavailable(table.attempt("x", "moves", { move: "c3" })),
    crowd.progress(),
  ]);
  await holder.query("ROLLBACK");
  assertHas(await table.read(), { ply: 0 });

  // A move that the lock delays only briefly goes through. A busy machine may need several tries.
  const delayBriefly = async () => {
    await lock();
    const delayed = table.attempt("x", "moves", { move: "a1" });
    await startGame(server);
    await holder.query("ROLLBACK");
    return (await delayed).body.moves;
  };
  assert.deepEqual(await until(delayBriefly, "a delayed move to be stored"), ["a1"]);
  await crowd.finishAndAudit(database);
});

test("a database that hangs without closing gives 503, and costs no clock its time", async (t) => {
  const crowd = await startCrowd(t, [server.api]);
  const timed = await startGame(server, { clock: { per_move: 600 } });
  const watched = await startGame(server);
  const watcher = await openSocket(server.api, watched.id);
  await timed.play("a1 b2");

  proxy.hang();
  await assertOutage(timed);
  proxy.recover();
  await crowd.progress();

  const { clock } = await persist(timed.x, "POST", `${timed.path}/draw`);
  assert.ok(clock.credited_ms >= 4000, JSON.stringify(clock));

  // The server's subscription is on a silent connection too, and it must notice that.
  const twin = await startServer({ database });
  t.after(() => twin.stop());
  await watched.x.at(twin.url).post(`${watched.path}/moves`, { move: "a1" });
  await watcher.game((game) => game.ply === 1);
  await Promise.all([watcher.close(), crowd.finishAndAudit(database)]);
});

test("a server that starts while the database is busy waits for it", async (t) => {
  const quiet = await cluster.createDatabase();
  await runNoughts(["migrate", "--database", quiet]);
  const holder = await connect(quiet);
  t.after(() => holder.end());
  await holder.query("BEGIN; LOCK TABLE servers");

  const starting = startServer({ database: quiet });
  const tries = new Set();
  const waitingSince = `SELECT waitstart::text FROM pg_locks
    WHERE relation = 'servers'::regclass AND waitstart IS NOT NULL`;
  const hasTriedAgain = async () => {
    for (const { waitstart } of (await holder.query(waitingSince)).rows) tries.add(waitstart);
    return tries.size > 1;
  };
  await Promise.race([starting, until(hasTriedAgain, "a second try")]);
  await holder.query("ROLLBACK");

  const late = await starting;
  t.after(() => late.stop());
  await late.api.get("/readyz");
});
