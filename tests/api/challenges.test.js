// Challenges by name, blocking, and how long seeks and challenges wait.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { connect } from "../support/postgres.js";
import { serverForFile } from "../support/server.js";
import { together, until } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** An outage's credit can reach back to a heartbeat from before the game, so time runs a bit over. */
const OVER = 5;

const twoPlayers = () => together(2, () => api.newPlayer());
const challengesOf = async (client) => (await client.get("/api/me/inbox")).challenges;
const blockPath = ({ player }) => `/api/me/blocks/${encodeURIComponent(player.name)}`;
const tryChallenge = (host, { player }) =>
  host.send("POST", "/api/games", { invitee: player.name });

async function challenge(host, invitee, fields = {}) {
  const table = await openGame(server, { invitee: invitee.player.name, ...fields }, host);
  return Object.assign(table, { o: invitee });
}

/** Lets time pass for a game, and returns its status once the server has looked at it. */
async function statusAfter(table, seconds) {
  await server.sql(
    "UPDATE games SET since_at_ms = since_at_ms - $2, check_at_ms = 1 WHERE id = $1",
    [table.id, seconds * 1000],
  );
  const checked = "SELECT status FROM games WHERE id = $1 AND check_at_ms IS DISTINCT FROM 1";
  return until(async () => (await server.sql(checked, [table.id]))[0]?.status, "the check");
}

describe("a challenge", () => {
  test("wakes the invitee's inbox, and leaves it when they accept", async () => {
    const [host, invitee] = await twoPlayers();
    const { tag } = await invitee.get("/api/me/inbox");
    const waiting = invitee.get(`/api/me/inbox?after=${tag}`);
    const table = await challenge(host, invitee, { invitee: invitee.player.name.toUpperCase() });
    assert.deepEqual([table.game.invitee, table.game.players.o], [invitee.player, null]);
    const inbox = await waiting;
    assert.deepEqual(inbox.challenges, [await table.read()]);
    assert.deepEqual(await challengesOf(host), []);

    const emptied = invitee.get(`/api/me/inbox?after=${inbox.tag}`);
    await table.act("o", "join");
    assert.deepEqual((await emptied).challenges, []);
    const { players, invitee: shown } = await table.play(X_WINS);
    assert.deepEqual([players.o, shown], [invitee.player, invitee.player]);
    await table.act("x", "rematch");
    await table.act("o", "rematch");
    assert.equal((await table.next()).game.invitee, null);
  });

  test("that is accepted during a read of the inbox is not both listed and counted", async (t) => {
    const table = await challenge(...(await twoPlayers()));
    const before = await table.o.get("/api/me/inbox");

    // The statement that lists an inbox's games stops when it asks the time.
    const gate = await connect(server.database);
    const { rows } = await gate.query("SELECT pg_get_functiondef('now_ms'::regproc) AS original");
    t.after(() => gate.query(rows[0].original).finally(() => gate.end()));
    await gate.query(`SELECT pg_advisory_lock(1);
      CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint LANGUAGE sql SET lock_timeout = 0 AS $$
        SELECT pg_advisory_xact_lock(1) WHERE current_query() LIKE '%has_turn%';
        SELECT (date_part('epoch', clock_timestamp()) * 1000)::bigint $$`);
    const during = table.o.get("/api/me/inbox");
    const stopped = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted";
    await until(async () => (await gate.query(stopped)).rowCount, "the read");
    await table.act("o", "join");
    await gate.query("SELECT pg_advisory_unlock(1)");
    assert.deepEqual(await during, before);
  });

  test("keeps its seat for the invitee, on either side", async () => {
    const [host, invitee] = await twoPlayers();
    const table = await challenge(host, invitee, { mark: "o" });
    for (const other of [api, await api.newPlayer()])
      await assertProblem(other.send("POST", `${table.path}/join`), 403, "not_allowed");
    assert.equal((await table.act("x", "join")).status, "waiting");
    assert.equal((await invitee.get("/api/me/games")).games.length, 0);
    assert.deepEqual((await table.act("o", "join")).players, { x: invitee.player, o: host.player });
  });

  test("is declined by the invitee alone, and only while it waits", async () => {
    const [host, invitee] = await twoPlayers();
    const table = await challenge(host, invitee);
    await assertProblem(table.attempt("x", "decline"), 403, "not_allowed");
    const { status, version, aborted } = await table.act("o", "decline");
    assert.deepEqual([status, aborted], ["aborted", { reason: "declined", by: "o" }]);
    assert.equal((await table.act("o", "decline")).version, version);
    assert.deepEqual(await challengesOf(invitee), []);
    await assertProblem(table.attempt("o", "join"), 409, "game_over");

    const accepted = await challenge(host, invitee);
    await accepted.act("o", "join");
    await assertProblem(accepted.attempt("o", "decline"), 409, "too_late");
    await assertProblem((await openGame(server)).attempt("x", "decline"), 403, "not_allowed");
  });

  test("leaves the inbox when it is withdrawn, or either player is deleted", async () => {
    const [host, invitee] = await twoPlayers();
    const withdrawn = await challenge(host, invitee);
    const { tag } = await invitee.get("/api/me/inbox");
    const waiting = invitee.get(`/api/me/inbox?after=${tag}`);
    await withdrawn.act("x", "abort");
    assert.deepEqual((await waiting).challenges, []);
    await assertProblem(withdrawn.attempt("o", "decline"), 409, "game_over");

    await challenge(host, invitee);
    await host.delete("/api/me");
    assert.deepEqual(await challengesOf(invitee), []);
    const orphan = await challenge(await api.newPlayer(), invitee);
    await invitee.delete("/api/me");
    assert.equal((await orphan.read()).status, "aborted");
  });

  test("needs another player's name and a link game, and makes no guest otherwise", async () => {
    const [host, invitee] = await twoPlayers();
    const nobody = api.send("POST", "/api/games", { invitee: "Nobody", name: "Hopeful" });
    await assertProblem(nobody, 404, "not_found", /Nobody/);
    await assertProblem(api.send("GET", "/api/players/Hopeful"), 404, "not_found");
    await assertProblem(tryChallenge(host, host), 403, "not_allowed", /yourself/);
    for (const opponent of ["anyone", "bot", "local"]) {
      const reply = host.send("POST", "/api/games", { opponent, invitee: invitee.player.name });
      await assertProblem(reply, 400, "bad_request", /invitee/);
    }
  });

  test("to one of the site's own bots starts a game at its level", async () => {
    const { status, opponent, level } = await api.post("/api/games", { invitee: "Bot level 2" });
    assert.deepEqual([status, opponent, level], ["playing", "bot", 2]);
  });

  test("with a fast clock lapses after an hour, and any other waits for days", async () => {
    const [host, invitee] = await twoPlayers();
    const fast = await challenge(host, invitee, { clock: { initial: 180 } });
    assert.equal(await statusAfter(fast, HOUR - MINUTE), "waiting");
    assert.equal(await statusAfter(fast, MINUTE + OVER), "aborted");
    for (const clock of [null, { per_move: DAY }])
      assert.equal(
        await statusAfter(await challenge(host, invitee, { clock }), 13 * DAY),
        "waiting",
      );
  });
});

describe("a player", () => {
  test("who turns challenges off declines all that wait, and gets no more", async () => {
    const [host, invitee] = await twoPlayers();
    await together(60, () => challenge(host, invitee));
    await invitee.patch("/api/me/privacy", { challenges: false });
    assert.deepEqual(await invitee.get("/api/me/privacy"), { challenges: false, blocked: [] });
    await assertProblem(tryChallenge(host, invitee), 403, "not_allowed");
    await until(async () => (await challengesOf(invitee)).length === 0, "an empty inbox");

    await invitee.patch("/api/me/privacy", { challenges: true });
    await challenge(host, invitee);
  });

  test("who blocks another declines their challenges only, and does not tell them why", async () => {
    const [pest, victim] = await twoPlayers();
    const [friend, recluse] = await twoPlayers();
    const [unwanted, wanted] = [await challenge(pest, victim), await challenge(friend, victim)];
    await victim.put(blockPath(pest));
    await victim.put(blockPath(pest));
    assert.equal((await unwanted.read()).status, "aborted");
    assert.deepEqual(await challengesOf(victim), [await wanted.read()]);

    const renamed = await pest.patch("/api/me", { name: "Disguised" });
    assert.deepEqual((await victim.get("/api/me/privacy")).blocked, [renamed]);
    await recluse.patch("/api/me/privacy", { challenges: false });
    const [blocked, off] = [await tryChallenge(pest, victim), await tryChallenge(pest, recluse)];
    await assertProblem(blocked, 403, "not_allowed");
    assert.deepEqual(blocked.body, off.body);

    await victim.delete(blockPath({ player: renamed }));
    await challenge(pest, victim);
  });

  test("meets nobody they have blocked in the lobby or in a rematch", async () => {
    const [pest, victim] = await twoPlayers();
    const played = await startGame(server, {}, { x: pest, o: victim });
    await played.play(X_WINS);
    await victim.put(blockPath(pest));
    await assertProblem(played.attempt("x", "rematch"), 403, "not_allowed");

    const seek = (client, mode) => openGame(server, { opponent: "anyone", mode }, client);
    const [first, second] = [await seek(victim, "qubic"), await seek(pest, "qubic")];
    const [third, fourth] = [await seek(pest, "misere"), await seek(victim, "misere")];
    for (const { game } of [first, second, third, fourth]) assert.equal(game.status, "waiting");
    await assertProblem(pest.send("POST", `${first.path}/join`), 403, "not_allowed");
    assert.equal((await seek(await api.newPlayer(), "qubic")).id, first.id);
  });

  test("can block only other players, and so many, and is forgotten when deleted", async () => {
    const [ada, ben] = await twoPlayers();
    await assertProblem(ada.send("PUT", blockPath(ada)), 403, "not_allowed");
    await assertProblem(ada.send("PUT", "/api/me/blocks/Nobody"), 404, "not_found");
    await ben.put(blockPath(ada));
    await server.sql(
      `WITH crowd AS (INSERT INTO players (name, name_key, guest, bot)
         SELECT 'crowd ' || n, 'crowd ' || n, false, false FROM generate_series(1, 1000) n RETURNING id)
       INSERT INTO blocks SELECT $1, id FROM crowd`,
      [ada.player.id],
    );
    await assertProblem(ada.send("PUT", blockPath(ben)), 403, "not_allowed", /1000/);
    await ada.delete("/api/me");
    const left = "SELECT FROM blocks WHERE $1 IN (player_id, blocked_id)";
    assert.deepEqual(await server.sql(left, [ada.player.id]), []);
  });
});

describe("with an hour or more a move", () => {
  test("a seek waits unwatched, and each first move has a move's time", async () => {
    const terms = { opponent: "anyone", clock: { per_move: HOUR } };
    const table = await openGame(server, terms);
    assert.equal(await statusAfter(table, 13 * DAY), "waiting");
    table.o = await api.newPlayer();
    assert.equal((await openGame(server, terms, table.o)).id, table.id);
    assert.equal(await statusAfter(table, HOUR - MINUTE), "playing");
    await table.act("x", "moves", { move: "b2" });
    assert.equal(await statusAfter(table, HOUR - MINUTE), "playing");
    assert.equal(await statusAfter(table, MINUTE + OVER), "aborted");
  });

  test("a total counts as forty moves, and anything faster does not wait", async () => {
    for (const [clock, status] of [
      [{ initial: 40 * HOUR }, "waiting"],
      [{ initial: HOUR, increment: HOUR }, "waiting"],
      [{ initial: 2 * HOUR }, "aborted"],
      [{ per_move: HOUR - 1 }, "aborted"],
    ]) {
      const table = await openGame(server, { opponent: "anyone", clock });
      assert.equal(table.game.clock.slow, status === "waiting");
      assert.equal(await statusAfter(table, 2 * MINUTE), status, JSON.stringify(clock));
    }
  });
});
