// A connection plans each statement once, perhaps while the tables are empty. Those plans must still
// be lookups when the tables have grown. Rows read are counted here; tests/bench/ has the times.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame, X_WINS } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { copyGame } from "../support/stored.js";

const server = await serverForFile();

const CROWD = 5000;
const TABLES = ["players", "tokens", "games", "standings", "rating_points"];

/** Gives many new players a copy of everything that one player has. */
async function copyPlayer({ id }) {
  const copy = async (table, owner, changed) => {
    const columns = await server.sql(
      `SELECT column_name AS name FROM information_schema.columns
       WHERE table_name = $1 AND is_generated = 'NEVER' AND is_identity = 'NO'`,
      [table],
    );
    const names = columns.map(({ name }) => name);
    const values = names.map((name) => ({ ...changed, [owner]: "n" })[name] ?? name);
    // As a replica it checks no foreign key, which would count as reading a player for each copy.
    await server.sql(`SET LOCAL session_replication_role = replica;
      INSERT INTO ${table} (${names}) SELECT ${values}
      FROM ${table}, generate_series(1001, ${1000 + CROWD}) n WHERE ${owner} = ${id}`);
  };
  await server.sql(`INSERT INTO players (id, name, name_key, guest, bot) OVERRIDING SYSTEM VALUE
    SELECT n, n, n, false, false FROM generate_series(1001, ${1000 + CROWD}) n`);
  await copy("tokens", "player_id", { hash: "sha256(int4send(n))" });
  await copy("games", "x_player", { id: "left(md5(n::text), 12)", o_player: "n" });
  await copy("standings", "player_id", {});
  await copy("rating_points", "player_id", {});
}

/** A survey reads whole ladders. None can begin without its row, and a restart ends one that has. */
async function stopSurveys() {
  const [{ begun }] = await server.sql("DELETE FROM survey RETURNING due_at_ms > 0 AS begun");
  if (begun) await server.restart();
}

async function playAndLookAround() {
  const table = await startGame(server);
  await table.play(X_WINS);
  await table.x.put(`/api/me/blocks/${encodeURIComponent(table.o.player.name)}`);
  const profile = `/api/players/${encodeURIComponent(table.x.player.name)}`;
  const ladders = ["mode=all", "mode=classic", "mode=classic&period=day"];
  const paths = [
    ...["", "/games", "/ratings"].map((part) => profile + part),
    ...ladders.map((query) => `/api/leaderboard?limit=5&${query}`),
    ...["/api/leaderboard/modes", "/api/lobby", "/api/me/games"],
    ...["/api/games?limit=5", "/api/me/inbox", "/api/me/export", "/api/me/privacy", "/api/bots"],
  ];
  // Twice, since the workers take turns and each has its own plans.
  for (const path of [...paths, ...paths]) await table.x.get(path);
  return table.x.player;
}

test("a game and its pages read few rows of tables that have grown since the plans were made", async () => {
  await stopSurveys();
  for (const table of TABLES)
    await server.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
  const model = await playAndLookAround();
  await copyPlayer(model);
  await playAndLookAround();

  // A connection reports its counts when it closes, at the latest.
  await server.restart();
  const indexes = await server.sql(
    "SELECT indexrelname AS name, idx_tup_read::int AS rows FROM pg_stat_user_indexes",
  );
  assert.ok(indexes.find(({ name }) => name === "standings_pkey").rows > 0);
  const heavy = indexes.filter(({ rows }) => rows >= CROWD);
  assert.deepEqual(heavy, []);
});

/** The rows of games and blocks that have been read so far, by any method. */
async function rowsRead() {
  await server.restart();
  const [{ rows }] = await server.sql(`SELECT sum(seq_tup_read + (
    SELECT sum(idx_tup_read) FROM pg_stat_user_indexes i WHERE i.relid = t.relid))::int AS rows
    FROM pg_stat_user_tables t WHERE relname IN ('games', 'blocks')`);
  return rows;
}

test("a ban and a deletion read neither the player's finished games nor others' blocks", async () => {
  await server.sql("ANALYZE blocks");
  const before = await rowsRead();
  const [early, moderator] = [await server.api.newPlayer(), await server.api.newPlayer()];
  await early.delete("/api/me");

  const table = await startGame(server);
  await table.play(X_WINS);
  await copyGame(server, table.id, CROWD);
  const { id } = moderator.player;
  await server.sql("INSERT INTO blocks SELECT id, $1 FROM players WHERE id <> $1", [id]);
  await server.sql("UPDATE players SET moderator = true WHERE id = $1", [id]);
  await table.x.delete("/api/me");
  await moderator.post(`/api/moderation/players/${table.o.player.id}`, { action: "ban" });

  const read = (await rowsRead()) - before;
  assert.ok(read < CROWD, `${read} rows were read`);
});
