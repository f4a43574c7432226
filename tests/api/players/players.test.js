// Making, renaming and deleting players, their profiles and their lists of games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, DRAWN, openGame, resultBy, startGame, X_WINS } from "../../support/games.js";
import { everyPage, playGame, profilePath } from "../../support/players.js";
import { serverForFile } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";
import { together } from "../../support/wait.js";

const server = await serverForFile();
const { api } = server;
const ids = (list) => list.map(({ id }) => id);

test("a player with no name is a guest until they pick one, and keeps their games", async () => {
  const guest = await api.newPlayer();
  assertHas(guest.player, { guest: true, bot: false });
  assert.deepEqual(await guest.get("/api/me"), guest.player);
  const game = await playGame(server, X_WINS, { x: guest });

  const named = await guest.patch("/api/me", { name: " Grace " });
  assert.deepEqual(named, { ...guest.player, name: "Grace", guest: false });
  assert.deepEqual((await api.get(`/api/games/${game.id}`)).players.x, named);
  assertHas((await api.get("/api/players/grace")).stats[0], { name: "Grace", wins: 1 });
  await assertProblem(api.send("GET", profilePath(guest)), 404, "not_found");
});

test("a field of the wrong type, or a missing name, is refused by name", async () => {
  const guest = await api.newPlayer();
  await assertProblem(api.send("POST", "/api/players", { bot: "yes" }), 400, "bad_request", /bot/);
  await assertProblem(api.send("POST", "/api/players", { name: 7 }), 400, "bad_request", /name/);
  await assertProblem(guest.send("PATCH", "/api/me", {}), 400, "bad_request", /name/);
});

test("a rename reaches the watchers of an open game", async () => {
  const table = await startGame(server);
  const socket = await openSocket(api, table.id);
  await socket.game();
  await table.o.patch("/api/me", { name: "Renamed" });
  const game = await socket.game((seen) => seen.players.o.name === "Renamed");
  assert.equal(game.version, table.game.version + 1);
  await socket.close();
});

test("a refused rename leaves an open game as it was", async () => {
  await api.newPlayer({ name: "Held" });
  const table = await startGame(server);
  const before = await table.read();
  await assertProblem(table.o.send("PATCH", "/api/me", { name: "held" }), 409, "name_taken");
  assert.deepEqual(await table.read(), before);
});

test("a profile has a leaderboard row for each mode, the most played first", async () => {
  const x = await api.newPlayer({ name: "Profiled" });
  assert.deepEqual(await api.get(profilePath(x)), { ...x.player, stats: [], puzzles: null });
  await playGame(server, X_WINS, { x });
  await playGame(server, X_WINS, { x }, { mode: "misere" });
  await playGame(server, DRAWN, { x }, { mode: "misere" });

  const { stats } = await api.get(profilePath(x));
  assertHas(stats[0], { mode: "misere", games: 2, wins: 0, draws: 1, losses: 1 });
  assertHas(stats[1], { mode: "classic", games: 1, wins: 1, rating: 1662 });
  assert.equal(stats.length, 2);
  for (const { mode, ...row } of stats) {
    const { rows } = await api.get(`/api/leaderboard?mode=${mode}`);
    assert.deepEqual(row, rows[row.rank - 1]);
  }
});

test("the rating chart has a point for each game, oldest first", async () => {
  const x = await api.newPlayer();
  const after = [];
  for (const moves of [X_WINS, DRAWN, X_WINS]) {
    after.push((await playGame(server, moves, { x })).ratings.x.after);
  }
  const { mode, points } = await api.get(`${profilePath(x)}/ratings?mode=grid-3x3-3`);
  assert.equal(mode, "classic");
  assert.deepEqual(
    points.map(({ rating }) => rating),
    after,
  );
  assert.deepEqual((await api.get(`${profilePath(x)}/ratings?mode=qubic`)).points, []);
});

test("the rating chart keeps the latest 200 points", async () => {
  const x = await api.newPlayer();
  await server.sql(
    `INSERT INTO rating_points (player_id, mode, number, at_ms, rating)
     SELECT $1, 'qubic', n, n * 1000, 1000 + n FROM generate_series(1, 250) n`,
    [x.player.id],
  );
  const { points } = await api.get(`${profilePath(x)}/ratings?mode=qubic`);
  assert.deepEqual([points.length, points[0].rating, points.at(-1).rating], [200, 1051, 1250]);
});

test("lists of games page without loss, and only one's own shows a waiting link", async () => {
  const me = await api.newPlayer();
  const playing = await startGame(server, {}, { o: me });
  const won = await playGame(server, X_WINS, { x: me });
  const invitation = await openGame(server, {}, me);
  const local = await playGame(server, X_WINS, { x: me }, { opponent: "local" });
  const seeking = await openGame(server, { opponent: "anyone", mode: "qubic" }, me);
  const lost = await playGame(server, X_WINS, { o: me });

  for (const limit of [1, 2, 3, 6]) {
    const own = await everyPage(me, `/api/me/games?limit=${limit}`, "games");
    assert.deepEqual(ids(own), ids([seeking, invitation, playing, lost, local, won]));
    const shown = await everyPage(me, `${profilePath(me)}/games?limit=${limit}`, "games");
    assert.deepEqual(ids(shown), ids([lost, seeking, local, won, playing]));
  }
  assert.equal((await me.get("/api/me/games?limit=6")).next, null);
});

test("a cursor or limit that makes no sense is refused", async () => {
  const me = await api.newPlayer();
  for (const query of ["cursor=x", "cursor=own.1", "cursor=own.a.1", "cursor=all.1.1", "limit=0"]) {
    const cause = new RegExp(query.split("=")[0]);
    await assertProblem(me.send("GET", `/api/me/games?${query}`), 400, "bad_request", cause);
  }
});

test("deleting ends the token, frees the name, and leaves past games anonymous", async () => {
  const x = await api.newPlayer({ name: "Leaver" });
  await x.put("/api/me/password", { password: "soon to be gone" });
  const game = await playGame(server, X_WINS, { x });
  assert.equal((await x.send("DELETE", "/api/me")).status, 204);

  await assertProblem(x.send("GET", "/api/me"), 401, "unauthorized");
  await assertProblem(api.send("GET", "/api/players/Leaver"), 404, "not_found");
  const login = { name: "Leaver", password: "soon to be gone" };
  await assertProblem(api.send("POST", "/api/sessions", login), 401, "bad_login");
  const kept = await api.get(`/api/games/${game.id}`);
  assertHas(kept, { moves: game.moves, result: game.result });
  assert.equal(kept.players.x.name, "Deleted player");

  const heir = await api.newPlayer({ name: "Leaver" });
  assert.deepEqual((await api.get(`${profilePath(heir)}/games`)).games, []);
  const { rows } = await api.get("/api/leaderboard");
  assert.deepEqual(
    rows.filter(({ name }) => /Leaver|Deleted/.test(name)),
    [],
  );
});

test("deleting resigns a game under way, aborts the others and clears labels", async () => {
  const x = await api.newPlayer();
  const begun = await startGame(server, {}, { x });
  await begun.play("a1 b2");
  const waiting = await openGame(server, {}, x);
  const labels = { x: "Mum", o: "Sam" };
  const local = await playGame(server, X_WINS, { x }, { opponent: "local", labels });
  await x.delete("/api/me");

  const resigned = await api.get(begun.path);
  assert.deepEqual(resigned.result, resultBy("resign", "o"));
  assertHas((await api.get(profilePath(begun.o))).stats[0], { wins: 1, rating: 1662 });
  assert.equal((await api.get(waiting.path)).status, "aborted");
  assert.deepEqual((await api.get(`/api/games/${local.id}`)).labels, { x: null, o: null });
  assert.deepEqual(
    await server.sql("SELECT FROM standings WHERE player_id = $1", [x.player.id]),
    [],
  );
});

test("every open game of a deleted player ends, however many there are", async () => {
  const x = await api.newPlayer();
  const tables = await together(30, () => startGame(server, {}, { x }));
  await x.delete("/api/me");
  for (const table of tables) {
    const game = await api.get(`${table.path}?turn=o`);
    assert.equal(game.status, "aborted");
  }
});

test("a deleted player's offer of a rematch cannot be accepted", async () => {
  const table = await startGame(server);
  await table.play(X_WINS);
  await table.act("x", "rematch");
  await table.x.delete("/api/me");
  await assertProblem(table.attempt("o", "rematch"), 403, "not_allowed", /deleted/);
});

test("deletions, renames and results that come together leave no trace of the deleted", async () => {
  const stayer = await api.newPlayer();
  const tables = await together(20, () => startGame(server, {}, { o: stayer }));
  await Promise.all(tables.map((table) => table.play("a1 b2")));
  await together(tables.length, async (i) => {
    const [resigned] = await Promise.all([
      tables[i].attempt("o", "resign"),
      tables[i].x.delete("/api/me"),
      stayer.patch("/api/me", { name: `Stayer ${i}` }),
    ]);
    assert.ok([200, 409].includes(resigned.status), resigned.text);
  });

  const { stats } = await api.get(profilePath({ player: await stayer.get("/api/me") }));
  assert.equal(stats[0].games, tables.length);
  const ghosts = "SELECT FROM standings JOIN players ON id = player_id WHERE name_key IS NULL";
  assert.deepEqual(await server.sql(ghosts), []);
});
