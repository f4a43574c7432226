// One row's trouble stays with that row: it is held, or unreadable, or its player has many games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, openGame, resultBy, startGame, X_WINS } from "../support/games.js";
import { playGame } from "../support/players.js";
import { connect } from "../support/postgres.js";
import { serverForFile } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { openContest, startContest } from "../support/tournaments.js";
import { together, until } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

/** Locks a player's row, as an operator's psql might. Returns a function that lets it go. */
async function holdPlayer(t, { player }) {
  const client = await connect(server.database);
  t.after(() => client.end());
  await client.query("BEGIN");
  await client.query("SELECT FROM players WHERE id = $1 FOR UPDATE", [player.id]);
  return () => client.query("ROLLBACK");
}

/** Copies a game's row until its players have `count` such games. */
async function multiply(id, count) {
  const [{ columns }] = await server.sql(
    `SELECT string_agg(quote_ident(column_name), ', ') AS columns FROM information_schema.columns
     WHERE table_name = 'games' AND column_name NOT IN ('id', 'serial') AND is_generated = 'NEVER'`,
  );
  await server.sql(
    `INSERT INTO games (id, ${columns})
     SELECT left(md5($1 || n), 12), ${columns} FROM games, generate_series(2, $2) n WHERE id = $1`,
    [id, count],
  );
}

async function countGames({ player }, condition) {
  const [{ count }] = await server.sql(
    `SELECT count(*)::int FROM games WHERE $1 IN (x_player, o_player) AND ${condition}`,
    [player.id],
  );
  return count;
}

const runOutOfTime = (table) =>
  server.sql("UPDATE games SET x_left_ms = 0, check_at_ms = 1 WHERE id = $1", [table.id]);

test("a held player whose clock runs out delays nobody else", async (t) => {
  const table = await startGame(server, { clock: { initial: 600 } });
  await table.play("a1 a2");
  const release = await holdPlayer(t, table.x);
  await runOutOfTime(table);

  // Their own opponent waits out the writer's patience, so the sweeper has met the row by then.
  let refused = false;
  const refusal = assertProblem(table.attempt("o", "resign"), 503, "unavailable").finally(() => {
    refused = true;
  });
  while (!refused) assertHas(await playGame(server, X_WINS), { status: "finished" });
  await refusal;
  assert.doesNotMatch(server.log, /lock timeout/);
  assertHas(await table.read(), { status: "playing" });

  await release();
  const game = await table.until(({ status }) => status === "finished");
  assert.deepEqual(game.result, resultBy("timeout", "o"));
  assert.ok(game.ratings.o.after > game.ratings.o.before);
});

test("a held player can move, and starts a game once they are let go", async (t) => {
  const table = await startGame(server);
  const release = await holdPlayer(t, table.x);
  const created = openGame(server, {}, table.x);
  await table.play("a1 a2");
  await release();
  assertHas((await created).game, { status: "waiting" });
});

test("blocking a held player does not make the writer wait for their row", async (t) => {
  const [blocker, held] = await together(2, () => api.newPlayer());
  const path = `/api/me/blocks/${encodeURIComponent(held.player.name)}`;
  const release = await holdPlayer(t, held);
  await assertProblem(blocker.send("PUT", path), 503, "unavailable");
  assert.doesNotMatch(server.log, /lock timeout/);
  await release();
  await blocker.put(path);
  assert.deepEqual((await blocker.get("/api/me/privacy")).blocked, [held.player]);
});

test("an account that is deleted while it joins leaves no game open", async () => {
  const host = await api.newPlayer();
  const race = async () => {
    const [table, guest] = await Promise.all([openGame(server, {}, host), api.newPlayer()]);
    const join = guest.send("POST", `${table.path}/join`);
    await guest.delete("/api/me");
    return [(await join).status, (await table.read()).status].join(" ");
  };
  // A hundred at once can outlast the writer's patience on a busy machine.
  const statuses = [];
  while (statuses.length < 100) statuses.push(...(await together(20, race)));
  const strays = statuses.filter((status) => !["200 aborted", "401 waiting"].includes(status));
  assert.deepEqual(strays, []);
});

/** A player of 1338 against one of 1662, with a second game between them under way. */
async function unevenGame() {
  const [x, o] = await together(2, () => api.newPlayer());
  const first = await playGame(server, X_WINS, { x, o });
  assert.deepEqual([first.ratings.x.after, first.ratings.o.after], [1662, 1338]);
  const table = await startGame(server, {}, { x, o });
  await table.play("a1 a2");
  return table;
}

const standingsOf = ({ player }) =>
  server.sql("SELECT mode FROM standings WHERE player_id = $1", [player.id]);

test("the opponent of a deleted account is rated against its real rating", async () => {
  const table = await unevenGame();
  await table.x.delete("/api/me");
  const game = await table.o.get(table.path);
  assert.deepEqual(game.ratings.o, { before: 1338, after: 1567 });
  assert.deepEqual(await standingsOf(table.x), []);
});

test("so is each opponent of a deleted account with many games", async () => {
  const table = await unevenGame();
  await multiply(table.id, 300);
  await table.x.delete("/api/me");
  await until(async () => (await countGames(table.x, "ended_at_ms IS NULL")) === 0, "their ends");
  assert.equal(await countGames(table.x, "winner = 'o' AND o_rating_after IS NOT NULL"), 300);

  // Within one transaction the rating falls from game to game, so look at where each began.
  const starts = await server.sql(
    `SELECT DISTINCT max(x_rating_before) AS rating FROM games
     WHERE x_player = $1 AND winner = 'o' GROUP BY xmin::text`,
    [table.x.player.id],
  );
  assert.deepEqual(starts, [{ rating: 1662 }]);
  assert.deepEqual(await standingsOf(table.x), []);
});

test("six renames of a player with many games reach every game, in small steps", async () => {
  const table = await startGame(server);
  await multiply(table.id, 1000);
  const oldest = await openSocket(api, table.id);
  const { version } = await oldest.game();
  await together(6, (n) => table.x.patch("/api/me", { name: `Busy ${n}` }));

  const { name } = await table.x.get("/api/me");
  await oldest.game((game) => game.players.x.name === name);
  await oldest.close();
  assert.equal(await countGames(table.x, `version = ${version}`), 0);
  const [{ most }] = await server.sql(
    `SELECT max(count)::int AS most FROM (
       SELECT count(*) FROM games WHERE x_player = $1 GROUP BY xmin::text) transactions`,
    [table.x.player.id],
  );
  assert.ok(most <= 100, `One transaction changed ${most} games.`);
});

test("a row that cannot be read fails alone", async () => {
  await server.sql("ALTER TYPE opponent ADD VALUE 'novel'");
  const host = await api.newPlayer();
  const seek = () => openGame(server, { opponent: "anyone", mode: "misere" }, host);
  const damages = ["mode = 'novel'", "opponent = 'novel'", "moves = '{4,4}'", "ending = 'novel'"];
  const damaged = [];
  for (const damage of damages) {
    damaged.push(await seek());
    await server.sql(`UPDATE games SET ${damage}, check_at_ms = 1 WHERE id = $1`, [
      damaged.at(-1).id,
    ]);
  }
  const sound = await seek();
  const ids = async (client, path) => (await client.get(path)).games.map(({ id }) => id);

  // The sweeper goes past them again and again to end these, and looks at each only once.
  for (let round = 0; round < 3; round++) {
    const table = await startGame(server, { clock: { initial: 600 } });
    await table.play("a1 a2");
    await runOutOfTime(table);
    await table.until(({ status }) => status === "finished");
  }
  for (const { id, path } of damaged) {
    await server.logLine(new RegExp(`game ${id} cannot be read`));
    assert.equal(server.log.split(`game ${id} cannot be read`).length - 1, 1);
    await assertProblem(api.send("GET", path), 500, "internal", /damaged/);
    await assertProblem(host.send("POST", `${path}/abort`), 500, "internal", /damaged/);
  }

  assert.deepEqual(await ids(host, "/api/me/games"), [sound.id]);
  assert.deepEqual(await ids(api, "/api/lobby"), [sound.id]);
  assertHas((await openGame(server, { opponent: "anyone", mode: "misere" })).game, {
    id: sound.id,
  });
  await host.patch("/api/me", { name: "Still fine" });
  await host.delete("/api/me");
});

test("a tournament that cannot be read fails alone", async () => {
  const damages = [
    "UPDATE tournaments SET system = 'novel' WHERE id = $1",
    "UPDATE entrants SET entry = 'novel' WHERE tournament = $1 AND number = 1",
    "UPDATE pairings SET corrected = 'novel' WHERE tournament = $1",
  ];
  const start = () => startContest(server, { system: "swiss", rounds: 3, listed: true }, 2);
  const [sound, ...damaged] = await together(1 + damages.length, start);
  // A plan from the pairer's first look would meet the damage halfway, or cancel the check below.
  const due = "SELECT FROM tournaments WHERE check_at_ms > 0";
  await until(async () => (await server.sql(due)).length === 0, "the pairer's first look");
  for (const [index, { id }] of damaged.entries()) {
    await server.sql(damages[index], [id]);
    await server.sql("UPDATE tournaments SET check_at_ms = 1 WHERE id = $1", [id]);
    await server.logLine(new RegExp(`tournament ${id} cannot be read`));
  }

  // The pairer goes past them to make these rounds, and looks at each only once.
  await sound.playRound();
  await sound.playRound();
  for (const { id } of damaged) {
    assert.equal(server.log.split(`tournament ${id} cannot be read`).length - 1, 1);
  }

  const ids = async (client, path) => (await client.get(path)).tournaments.map(({ id }) => id);
  const listed = await ids(api, "/api/tournaments");
  assert.deepEqual([listed.includes(sound.id), listed.includes(damaged[0].id)], [true, false]);
  assert.deepEqual(await ids(damaged[0].organiser, "/api/me/tournaments"), []);

  for (const contest of damaged) {
    await assertProblem(api.send("GET", contest.path), 500, "internal", /damaged/);
    await contest.entrants[0].delete("/api/me");
    await contest.organiser.delete("/api/me");
    assertHas((await contest.table(contest.openGames[0])).game, { status: "finished" });
  }

  // Once it is repaired, it shows what happened meanwhile.
  const [repaired] = damaged;
  await server.sql("UPDATE tournaments SET system = 'swiss' WHERE id = $1", [repaired.id]);
  assertHas((await repaired.read()).games[0], { status: "finished" });
  assertHas(repaired.row(repaired.entrants[0]), { name: "Deleted player", presence: "left" });
});

test("a newcomer gets their token though the tournament cannot be read after the commit", async (t) => {
  const contest = await openContest(server, {}, 1);
  await server.sql(`CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE tournaments SET mode = 'novel' WHERE id = to_jsonb(NEW) ->> TG_ARGV[0]; RETURN NULL;
  END $$`);
  t.after(() => server.sql("DROP FUNCTION spoil CASCADE"));
  for (const [table, column] of Object.entries({ tournaments: "id", entrants: "tournament" })) {
    await server.sql(`CREATE CONSTRAINT TRIGGER spoil AFTER INSERT ON ${table}
      INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION spoil('${column}')`);
  }

  const made = await api.post("/api/tournaments");
  const joined = await api.post(`${contest.path}/join`, { name: "Kim" });
  assertHas(joined, { entrants: 2, version: contest.state.version + 1 });
  for (const { id, token, you } of [made, joined]) {
    await assertProblem(api.send("GET", `/api/tournaments/${id}`), 500, "internal");
    const { player } = await api.with({ authorization: `Bearer ${token}` }).get("/api/session");
    assert.equal(player.id, you);
  }
});

test("a deletion changes all of a player's tournaments in one statement", async (t) => {
  const player = await api.newPlayer();
  const contests = await together(6, () => openContest(server));
  for (const { path } of contests) await player.post(`${path}/join`);
  for (const contest of contests.slice(3)) await contest.order("finish");
  const past = await player.post("/api/tournaments");
  await player.post(`/api/tournaments/${past.id}/finish`);

  const other = await connect(server.database);
  t.after(() => other.end());
  await other.query("BEGIN");
  await other.query("SELECT FROM tournaments WHERE id = $1 FOR UPDATE", [past.id]);
  await player.delete("/api/me");

  const writes = await server.sql(
    "SELECT DISTINCT xmin::text, cmin::text FROM tournaments WHERE id = ANY ($1)",
    [contests.map(({ id }) => id)],
  );
  assert.equal(writes.length, 1);
  const shown = await Promise.all(contests.map((contest) => contest.read()));
  assert.deepEqual(
    shown.flatMap(({ standings }) => standings.map(({ name }) => name)),
    Array(3).fill("Deleted player"),
  );
});
