// A writer caches open games and tokens. Here another server, the command line and plain SQL change
// what it holds, and its very next command must see the change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, Client } from "../support/client.js";
import { assertHas, openGame, resultBy, startGame } from "../support/games.js";
import { connect } from "../support/postgres.js";
import { runNoughts, serverForFile } from "../support/server.js";
import { openTopicSocket } from "../support/socket.js";
import { storedMoves } from "../support/stored.js";
import { until } from "../support/wait.js";
import { persist } from "./crowd.js";

const server = await serverForFile();
const other = await serverForFile({ database: server.database });

/** A game with X to move, which `server` has cached along with both tokens. */
async function cachedGame(fields) {
  const table = await startGame(server, fields);
  await table.play("a1 b2");
  return table;
}

async function operator(...args) {
  const { status, stderr } = await runNoughts(["player", ...args, "--database", server.database]);
  assert.equal(status, 0, stderr);
}

async function transaction(t) {
  const client = await connect(server.database);
  t.after(() => client.end());
  await client.query("BEGIN");
  return client;
}

const refused = (table, status, code) =>
  assertProblem(table.attempt("x", "moves", { move: "c1" }), status, code);

const END_TOKENS = "DELETE FROM tokens WHERE player_id = $1";

test("a move by a player who has just moved reads no token", async (t) => {
  const table = await cachedGame();
  await (await transaction(t)).query("LOCK tokens");
  assertHas(await table.play("c1 b1"), { ply: 4 });
});

test("a game that is played at two servers in any order is the one that is stored", async () => {
  const table = await startGame(server, { mode: "gomoku", clock: { initial: 3600 } });
  const steps = [
    ...["x a1", "o a2", "x b1", "x draw", "o b2", "x c1", "x takeback", "o takeback"],
    ...["x d1", "o draw", "o c2", "x e1", "o resign"],
  ];
  for (const [index, step] of steps.entries()) {
    const [side, word] = step.split(" ");
    const client = table[side].at([server, server, other, server, other, other][index % 6].url);
    const [action, body] = /\d/.test(word) ? ["moves", { move: word }] : [word];
    const game = await client.post(`${table.path}/${action}`, body);
    assert.equal(game.version, table.game.version + 1, step);
    assert.deepEqual({ ...(await table.read()), url: 0, clock: 0 }, { ...game, url: 0, clock: 0 });
  }
  assert.deepEqual(await storedMoves(server, table.game), "a1 a2 b1 b2 d1 c2 e1".split(" "));
});

test("a token is refused at once, however it ended", async () => {
  const endings = [
    (x) => x.at(other.url).delete("/api/sessions/current"),
    (x) => x.at(other.url).delete("/api/me"),
    (x) => server.sql(END_TOKENS, [x.player.id]),
    (x) => server.sql("UPDATE tokens SET hash = sha256(hash) WHERE player_id = $1", [x.player.id]),
    () => server.sql("TRUNCATE tokens CASCADE"),
  ];
  for (const end of endings) {
    const table = await cachedGame();
    await end(table.x);
    await refused(table, 401, "unauthorized");
  }
});

test("so is one whose end was committed after the writer had looked", async (t) => {
  const table = await cachedGame();
  const slow = await transaction(t);
  await slow.query(END_TOKENS, [table.x.player.id]);
  await table.play("a3 a2");
  await slow.query("COMMIT");
  await refused(table, 401, "unauthorized");
});

test("so is one whose player has been removed in SQL", async () => {
  const table = await cachedGame();
  const { id } = table.x.player;
  await server.sql(`DELETE FROM games WHERE x_player = ${id};
    DELETE FROM tokens WHERE player_id = ${id}; DELETE FROM players WHERE id = ${id}`);
  await refused(table, 401, "unauthorized");
});

test("so is one that SQL ends while somebody holds its player, who is not waited for", async (t) => {
  const table = await cachedGame();
  const { id } = table.x.player;
  const holder = await transaction(t);
  await holder.query("SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE", [id]);
  await server.sql(`SET LOCAL lock_timeout = '1s'; DELETE FROM tokens WHERE player_id = ${id}`);
  await refused(table, 401, "unauthorized");
});

test("so is one among more changes than the writer lists", async () => {
  const table = await cachedGame();
  await server.sql(`INSERT INTO players (name, name_key, guest, bot)
    SELECT 'crowd' || n, 'crowd' || n, true, false FROM generate_series(1, 1000) n`);
  await server.sql("UPDATE players SET guest = false WHERE name LIKE 'crowd%'");
  await server.sql(END_TOKENS, [table.x.player.id]);
  await refused(table, 401, "unauthorized");
});

test("ending many tokens writes their player once, and leaves others cached", async (t) => {
  const [table, untouched] = [await cachedGame(), await cachedGame()];
  const { id } = table.x.player;
  await server.sql(`INSERT INTO tokens (hash, player_id)
    SELECT sha256(int4send(n)), ${id} FROM generate_series(1, 100) n`);
  const client = await transaction(t);
  await client.query(END_TOKENS, [id]);
  const writes = "SELECT pg_stat_get_xact_tuples_updated('players'::regclass)::int AS count";
  assert.deepEqual((await client.query(writes)).rows, [{ count: 1 }]);
  await client.query("COMMIT");
  await refused(table, 401, "unauthorized");

  await client.query("BEGIN; LOCK tokens");
  assertHas(await untouched.play("c1 b1"), { ply: 4 });
});

test("a new password, at another server or on the command line, ends a cached token", async () => {
  const password = "correct horse battery";
  const changes = [
    async ({ name }) => {
      const { token } = await other.api.post("/api/sessions", { name, password });
      const elsewhere = new Client(other.url, { token });
      await elsewhere.put("/api/me/password", { current: password, password: `${password} 2` });
    },
    ({ name }) => operator("reset-password", name),
  ];
  for (const [index, change] of changes.entries()) {
    const x = await server.api.newPlayer({ name: `Careful ${index}` });
    await x.put("/api/me/password", { password });
    const table = await startGame(server, {}, { x });
    await table.play("a1 b2");
    await change(x.player);
    await refused(table, 401, "unauthorized");
  }
});

test("a ban is seen by the next move of either player", async () => {
  const [first, second] = [await cachedGame(), await cachedGame()];
  await operator("ban", first.x.player.name);
  await refused(first, 403, "banned");

  await server.sql("UPDATE players SET banned = true WHERE id = $1", [second.o.player.id]);
  await refused(second, 409, "game_over");
  assertHas(await second.read(), { result: resultBy("resign", "x") });
});

test("the opponent's new name is in the next move's answer", async () => {
  const table = await cachedGame({ mode: "gomoku" });
  const renames = [
    (name) => table.o.at(other.url).patch("/api/me", { name }),
    (name) => operator("rename", table.game.players.o.name, name),
    (name) => server.sql("UPDATE players SET name = $2 WHERE id = $1", [table.o.player.id, name]),
  ];
  for (const [index, rename] of renames.entries()) {
    await rename(`Renamed ${index}`);
    assert.equal((await table.play(`h${index + 1}`)).players.o.name, `Renamed ${index}`);
    await table.play(`k${index + 1}`);
  }
});

test("an invitee's new name reaches the challenger's game and inbox", async () => {
  const [table, invitee] = [await cachedGame(), await server.api.newPlayer()];
  const challenge = await openGame(server, { invitee: invitee.player.name }, table.x);
  const socket = await openTopicSocket(table.x);
  await socket.subscribe("inbox");

  for (const [index, { url }] of [server, other].entries()) {
    const name = `Invited ${index}`;
    const { version } = challenge.game;
    await invitee.at(url).patch("/api/me", { name });
    assert.equal((await challenge.read()).version, version + 1);
    await socket.state("inbox", ({ others }) => others.some((game) => game.invitee?.name === name));
  }
  await socket.close();
});

test("a game that is edited in SQL is read again, though its version is the same", async () => {
  const table = await cachedGame();
  await server.sql("UPDATE games SET moves = '{8,4}' WHERE id = $1", [table.id]);
  assertHas(await table.play("a1"), { moves: ["c3", "b2", "a1"] });
});

test("a cached game that somebody holds waits for them, and takes in their change", async (t) => {
  const [table, free] = [await cachedGame(), await cachedGame()];
  const logged = server.log.length;
  const holder = await transaction(t);
  await holder.query("UPDATE games SET moves = '{8,4}' WHERE id = $1", [table.id]);
  const moved = persist(table.x, "POST", `${table.path}/moves`, { move: "a1", ply: 2 });
  await free.play("c1 b1");
  await holder.query("COMMIT");
  assertHas(await moved, { moves: ["c3", "b2", "a1"] });
  assert.doesNotMatch(server.log.slice(logged), /lock timeout/);
});

test("a move that was rolled back leaves nothing behind", async () => {
  const table = await cachedGame();
  await server.sql(`ALTER TABLE games ADD CONSTRAINT refusal
    CHECK (id <> '${table.id}' OR cardinality(moves) = 2)`);
  await refused(table, 500, "internal");
  await server.sql("ALTER TABLE games DROP CONSTRAINT refusal");
  assertHas(await table.play("a3"), { moves: ["a1", "b2", "a3"] });
});

/** A replica fires no trigger. */
const endTokensUnseen = ({ player }) =>
  server.sql(`SET LOCAL session_replication_role = replica;
    DELETE FROM tokens WHERE player_id = ${player.id}`);

test("nothing is trusted once the epoch's row is written, by hand or as a restore does", async () => {
  const writes = [
    "UPDATE cache_epoch SET only_row = true",
    "TRUNCATE cache_epoch; INSERT INTO cache_epoch DEFAULT VALUES",
  ];
  for (const write of writes) {
    const table = await cachedGame();
    await endTokensUnseen(table.x);
    await server.sql(write);
    await refused(table, 401, "unauthorized");
  }
});

test("nothing is trusted after a reconnection, which may be to a restored database", async () => {
  const table = await cachedGame();
  await endTokensUnseen(table.x);
  await server.sql("SELECT pg_terminate_backend(backend, 30000) FROM servers");
  const attempt = async () => {
    const reply = await table.attempt("x", "moves", { move: "c1" });
    return reply.status !== 503 && reply;
  };
  await assertProblem(until(attempt, "the writer to reconnect"), 401, "unauthorized");
});
