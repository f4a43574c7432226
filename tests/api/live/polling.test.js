// ETags and long polls.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, startGame, X_WINS } from "../../support/games.js";
import { untilPolling } from "../../support/metrics.js";
import { serverForFile } from "../../support/server.js";
import { together, within } from "../../support/wait.js";

const server = await serverForFile();
const { api } = server;

const ifNoneMatch = (etag, path) => api.with({ "if-none-match": etag }).send("GET", path);

/** A poll whose own wait is longer than the tests' patience, so that only a change can end it. */
const poll = (table, query) =>
  within(api.get(`${table.path}?${query}&wait=55`), `the poll with ${query}`);

describe("an ETag", () => {
  test("saves the body until the game changes", async () => {
    const table = await startGame(server);
    const { etag } = (await api.send("GET", table.path)).headers;
    for (const header of [etag, `"other", ${etag}`, `W/${etag.replace("W/", "")}`]) {
      const { status, text, headers } = await ifNoneMatch(header, table.path);
      assert.deepEqual([status, text, headers.etag], [304, "", etag]);
    }
    await table.play("a1");
    const changed = await ifNoneMatch(etag, table.path);
    assert.deepEqual([changed.status, changed.body.ply], [200, 1]);
    assert.notEqual(changed.headers.etag, etag);
  });

  test("changes when a player of an unfinished game is renamed", async () => {
    const table = await startGame(server);
    const { etag } = (await api.send("GET", table.path)).headers;
    await table.o.patch("/api/me", { name: "Renamed in play" });
    const { body } = await ifNoneMatch(etag, table.path);
    assert.equal(body.players.o.name, "Renamed in play");
    assert.ok(body.version > table.game.version);
  });

  test("changes when a player of a finished game is renamed", async () => {
    const table = await startGame(server);
    await table.play(X_WINS);
    const { etag } = (await api.send("GET", table.path)).headers;
    await table.o.patch("/api/me", { name: "Renamed later" });
    assert.equal((await ifNoneMatch(etag, table.path)).body?.players.o.name, "Renamed later");
  });

  test("is not honoured while a clock runs", async () => {
    const table = await startGame(server, { clock: { per_move: 600 } });
    await table.play("a1 b2");
    const { etag } = (await api.send("GET", table.path)).headers;
    assert.equal((await ifNoneMatch(etag ?? "*", table.path)).status, 200);
  });

  test("comes with orders to ask again before a cached game is used", async () => {
    const { headers } = await api.send("GET", (await startGame(server)).path);
    assert.match(headers["cache-control"], /no-cache|no-store/);
  });
});

describe("a long poll", () => {
  test("answers at once when the game is already newer", async () => {
    const table = await startGame(server);
    assert.deepEqual(await poll(table, `after=${table.game.version - 1}`), await table.read());
  });

  test("is woken by every kind of change", async () => {
    const table = await openGame(server);
    table.o = await api.newPlayer();
    for (const change of [
      () => table.act("o", "join"),
      () => table.play("a1"),
      () => table.play("b2"),
      () => table.act("x", "draw"),
      () => table.decline("o", "draw"),
      () => table.x.patch("/api/me", { name: "Awake" }),
      () => table.act("x", "resign"),
      () => table.act("x", "rematch"),
      () => table.act("o", "rematch"),
    ]) {
      const waiting = poll(table, `after=${table.game.version}`);
      await untilPolling(server, 1);
      await change();
      assert.deepEqual(await waiting, await table.read());
    }
  });

  test("for a turn sleeps through other changes", async () => {
    const table = await openGame(server);
    const waiting = poll(table, "turn=o");
    await untilPolling(server, 1);
    table.o = await api.newPlayer();
    await table.act("o", "join");
    assertHas(await poll(table, "turn=x"), { turn: "x" });
    await table.play("a1");
    assertHas(await waiting, { turn: "o", ply: 1 });
  });

  test("for a turn ends with the game", async () => {
    const table = await startGame(server);
    const waiting = poll(table, "turn=o");
    await untilPolling(server, 1);
    await table.act("x", "abort");
    assertHas(await waiting, { status: "aborted" });
    assertHas(await poll(table, "turn=x"), { status: "aborted" });
  });

  test("answers 200 with the same game when its wait is over", async () => {
    const table = await startGame(server);
    const { body: game, headers } = await api.send("GET", table.path);
    assert.deepEqual(await api.get(`${table.path}?turn=o&wait=0`), game);

    const started = performance.now();
    const reply = await ifNoneMatch(headers.etag, `${table.path}?after=${game.version}&wait=1`);
    assert.ok(performance.now() - started > 950);
    assert.deepEqual([reply.status, reply.body], [200, game]);
  });

  test("can be drawn as text", async () => {
    const table = await startGame(server);
    const waiting = poll(table, "turn=o&format=text");
    await untilPolling(server, 1);
    await table.play("a1");
    assert.equal(await waiting, await api.get(`${table.path}?format=text`));
  });

  test("refuses a bad query or an unknown game at once", async () => {
    const { path } = await startGame(server);
    for (const query of ["after=soon", "after=1.5", "after=", "turn=z", "wait=-1", "wait=56"]) {
      const cause = new RegExp(query.split("=")[0]);
      await assertProblem(api.send("GET", `${path}?${query}`), 400, "bad_request", cause);
    }
    await assertProblem(api.send("GET", "/api/games/nosuchgame00?after=1"), 404, "not_found");
  });

  test("is forgotten when its client leaves", async () => {
    const table = await startGame(server);
    const leaving = new AbortController();
    const waiting = api.send("GET", `${table.path}?turn=o&wait=55`, undefined, leaving);
    await untilPolling(server, 1);
    leaving.abort();
    await assert.rejects(waiting, { name: "AbortError" });
    await untilPolling(server, 0);
    await table.play("a1");
  });

  test("holds no thread and no database connection, so 300 delay nobody", async () => {
    const table = await startGame(server);
    const waiting = together(300, () => poll(table, "turn=o"));
    await untilPolling(server, 300);
    const [{ count }] = await server.sql("SELECT count(*)::int FROM pg_stat_activity");
    assert.ok(count < 50, `${count} database connections`);

    await (await startGame(server)).play(X_WINS);
    await table.play("a1");
    for (const game of await waiting) assert.deepEqual(game, table.game);
  });

  test("misses no move that arrives with it", async () => {
    await together(10, async () => {
      const table = await startGame(server, { mode: "ultimate" });
      for (let ply = 1; ply <= 15; ply++) {
        const { version, legal } = table.game;
        const [seen] = await Promise.all([poll(table, `after=${version}`), table.play(legal[0])]);
        assert.equal(seen.ply, ply);
      }
    });
  });
});
