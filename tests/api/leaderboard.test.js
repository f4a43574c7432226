// Ratings and the leaderboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setDatabaseTime, untilSurveyed } from "../faults/time.js";
import { assertProblem } from "../support/client.js";
import { assertHas, DRAWN, O_WINS, startGame, X_WINS } from "../support/games.js";
import { everyPage, playGame, profilePath } from "../support/players.js";
import { serverForFile, startServer } from "../support/server.js";
import { together } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

// No day, week or month may end under a test.
await setDatabaseTime(server.database, new Date().setUTCHours(12, 0, 0, 0));

const board = (query) => api.get(`/api/leaderboard?${query}`);
const names = async (query) => (await board(query)).rows.map(({ name }) => name);
const rowOf = async ({ player }, query = "") =>
  (await board(`${query}&limit=1&player=${encodeURIComponent(player.name)}`)).own;
const players = (...list) => Promise.all(list.map((name) => api.newPlayer({ name })));

/** Each test has a mode of its own, and so a leaderboard of its own. */
async function underWay(mode, x, o) {
  const table = await startGame(server, { mode }, { x, o });
  await table.play("a1 b2");
  return table;
}

const beat = async (mode, x, o) => (await underWay(mode, x, o)).act("o", "resign");

test("a rated game moves both ratings by the time it shows as finished", async () => {
  const [x, o] = await players("Ada", "Lin");
  const game = await playGame(server, X_WINS, { x, o });
  assert.deepEqual(game.ratings, {
    x: { before: 1500, after: 1662 },
    o: { before: 1500, after: 1338 },
  });
  assert.deepEqual((await api.get(`/api/games/${game.id}`)).ratings, game.ratings);

  const counts = {
    rank: 1,
    name: "Ada",
    guest: false,
    bot: false,
    games: 1,
    wins: 1,
    draws: 0,
    losses: 0,
  };
  assert.deepEqual(await rowOf(x, "mode=Grid-3x3-3"), {
    ...counts,
    rating: 1662,
    deviation: 290,
    provisional: true,
  });
  assert.deepEqual(await rowOf(x), { ...counts, rating: null, deviation: null, provisional: null });
  assert.deepEqual(await api.get("/api/leaderboard/modes"), { modes: ["classic"] });
});

test("only finished rated games count, each once, and all adds up the modes", async () => {
  const x = await api.newPlayer();
  await playGame(server, X_WINS, { x }, { rated: false });
  await playGame(server, X_WINS, { x }, { opponent: "local" });
  await (await startGame(server, {}, { x })).act("x", "abort");
  assert.equal(await rowOf(x), null);

  const won = await startGame(server, {}, { x });
  await won.play(X_WINS);
  await won.act("x", "moves", { move: "c3", ply: 4 });
  await won.act("x", "rematch");
  await playGame(server, O_WINS, { x });
  await playGame(server, DRAWN, { x }, { mode: "misere" });
  assertHas(await rowOf(x), { games: 3, wins: 1, draws: 1, losses: 1 });
  assertHas(await rowOf(x, "mode=classic"), { games: 2, wins: 1, draws: 0, losses: 1 });
});

test("a newcomer's lucky win does not top established players", async () => {
  const mode = "grid-4x4-4";
  const [steady, rival, lucky] = await players("Steady", "Rival", "Lucky");
  const tables = await together(24, (i) =>
    i % 2 ? underWay(mode, steady, rival) : underWay(mode, rival, steady),
  );
  // They win by turns, since ratings depend on the order of the results.
  for (const table of tables) await table.act("o", "resign");
  await beat(mode, lucky, steady);

  const { rows } = await board(`mode=${mode}`);
  assert.deepEqual(
    rows.map(({ provisional }) => provisional),
    [false, false, true],
  );
  assert.ok(rows[2].rating > rows[0].rating && rows[0].rating >= rows[1].rating);
  assert.deepEqual(await names(`mode=${mode}&sort=wins`), ["Rival", "Steady", "Lucky"]);
});

test("a period counts its own games, and starts afresh when it is over", async () => {
  const mode = "grid-5x5-4";
  const [old, fresh, loser] = await players("Old hand", "Fresh", "Loser");
  await together(2, () => beat(mode, old, loser));
  await server.sql("UPDATE standings SET day = day - 1, week = week - 1 WHERE mode = $1", [mode]);
  assert.deepEqual(await names(`mode=${mode}&period=day`), []);
  await beat(mode, fresh, loser);

  for (const period of ["day", "week"]) {
    const query = `mode=${mode}&period=${period}`;
    assert.deepEqual(await names(query), ["Fresh", "Loser"]);
    assertHas(await rowOf(loser, query), { rank: 2, games: 1, losses: 1 });
    assert.equal(await rowOf(old, query), null);
  }
  assert.deepEqual(await names(`mode=${mode}&period=month`), ["Old hand", "Fresh", "Loser"]);
});

test("bots are marked and can be left out, and the site's own keep their rating", async () => {
  const mode = "grid-6x6-5";
  const program = await api.newPlayer({ name: "Program", bot: true });
  const person = await api.newPlayer({ name: "Person" });
  await beat(mode, program, person);
  const table = await startGame(
    server,
    { mode, opponent: "bot", level: 1, rated: true },
    { x: person },
  );
  await table.play("a1");
  await table.until(({ ply }) => ply === 2);
  assert.deepEqual((await table.act("x", "resign")).ratings.o, { before: 600, after: 600 });

  const { rows } = await board(`mode=${mode}`);
  const marks = rows.map(({ name, bot }) => [name, bot]);
  assert.deepEqual(marks, [
    ["Bot level 1", true],
    ["Program", true],
    ["Person", false],
  ]);
  assert.deepEqual(await names(`mode=${mode}&bots=false`), ["Person"]);
  assertHas(await rowOf(person, `mode=${mode}`), { rank: 3 });
  assertHas(await rowOf(person, `mode=${mode}&bots=false`), { rank: 1 });
  assert.equal(await rowOf(program, `mode=${mode}&bots=false`), null);
});

test("a player who climbs between pages makes nobody else repeat or go missing", async () => {
  const mode = "grid-7x7-5";
  const [a, b, c, d] = await players("A", "B", "C", "D");
  await together(3, () => beat(mode, a, d));
  await together(2, () => beat(mode, b, d));
  await beat(mode, c, d);
  const query = `mode=${mode}&sort=wins&limit=2`;
  const { next } = await board(query);
  await together(4, () => beat(mode, d, c));
  assert.deepEqual(await names(`${query}&cursor=${next}`), ["C"]);
});

test("far down a long ladder, a player's rank is their place in the pages", async () => {
  await server.sql(`
    WITH made AS (
      INSERT INTO players (name, name_key, guest, bot)
      SELECT 'p' || n, 'p' || n, false, n % 9 = 0 FROM generate_series(1, 1300) n RETURNING id, bot)
    INSERT INTO standings
    SELECT id, 'qubic', bot, 1000 + id * 37 % 900, 80, 0.06, false, id % 5, 0, 1,
      now_ms() / 86400000, id % 3, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0 FROM made`);
  const surveyed = () => server.sql("SELECT FROM milestones WHERE mode = 'qubic'");
  await untilSurveyed(server.database, async () => (await surveyed()).length > 0, "the survey");

  for (const query of ["", "sort=wins", "period=day", "bots=false"].map((q) => `mode=qubic&${q}`)) {
    const rows = await everyPage(api, `/api/leaderboard?${query}&limit=200`, "rows");
    assert.equal(new Set(rows.map(({ name }) => name)).size, /bots/.test(query) ? 1156 : 1300);
    assert.ok(rows.every(({ rank }, index) => rank === index + 1));
    for (const index of [1, 444, 498, 499, 500, 999, 1000, rows.length - 1]) {
      assert.deepEqual(await rowOf({ player: rows[index] }, query), rows[index]);
    }
  }
});

test("the text table lines up wide scripts", async () => {
  const mode = "grid-8x8-5";
  const [wide, accented] = await players("李小龍さん", "Zoe\u0308");
  await beat(mode, wide, accented);
  const table = [
    "Rank  Name        Rating  Games  Wins  Draws  Losses",
    "   1  李小龍さん   1662?      1     1      0       0",
    "   2  Zoe\u0308          1338?      1     0      0       1",
    "",
  ].join("\n");
  assert.equal(await board(`mode=${mode}&format=text`), table);
  assert.equal(await board(`mode=${mode}&format=text&limit=1&player=zo%C3%AB`), table);
});

test("in the text table, a name that runs from the right cannot turn its row round", async () => {
  const mode = "grid-8x8-6";
  await beat(mode, ...(await players("שלום", "हिन्दी")));
  assert.deepEqual((await board(`mode=${mode}&format=text`)).split("\n").slice(0, 3), [
    "Rank  Name   Rating  Games  Wins  Draws  Losses",
    "   1  שלום\u200e    1662?      1     1      0       0",
    "   2  हिन्दी   1338?      1     0      0       1",
  ]);
});

test("the CSV has a BOM and CRLF, no name is a formula, and a link leads on", async () => {
  const mode = "grid-9x9-5";
  const cells = {
    "=1+1": "'=1+1",
    "+1": "'+1",
    "-1": "'-1",
    "@SUM(A1)": "'@SUM(A1)",
    "＝1": "'＝1",
    "a;=1": `"a;'=1"`,
    'Li, "李"': '"Li, ""李"""',
  };
  for (const name of Object.keys(cells)) await beat(mode, await api.newPlayer({ name }));

  const reply = await api.send("GET", `/api/leaderboard?mode=${mode}&format=csv&limit=7`);
  const rows = Object.values(cells).map(
    (cell, i) => `${i + 1},${cell},false,false,1,1,0,0,1662,290,true`,
  );
  const header = "\ufeffrank,name,guest,bot,games,wins,draws,losses,rating,deviation,provisional";
  assert.equal(reply.text, [header, ...rows, ""].join("\r\n"));
  const [, next] = /^<http:\/\/[^/]+(.+)>; rel="next"$/.exec(reply.headers.link);
  assert.match(await api.get(next), /provisional\r\n8,.*\r\n14,[^\n]*\n$/s);
});

test("a query that makes no sense is refused by name", async () => {
  const ask = (query) => api.send("GET", `/api/leaderboard?${query}`);
  const { next } = await board("limit=1");
  const cursors = ["x", `${next}0`, `${next.slice(0, -1)}z`, `${next}&mode=classic`];
  const queries = ["sort=name", "period=year", "bots=no", "format=xml", "limit=201", "limit=0"];
  for (const query of [...queries, ...cursors.map((cursor) => `cursor=${cursor}`)]) {
    await assertProblem(ask(query), 400, "bad_request", new RegExp(query.split("=")[0]));
  }
  await assertProblem(ask("mode=chess"), 400, "bad_mode");
  assert.equal((await board("player=nobody")).own, null);
});

test("many games of the same players ending at once on two servers lose no update", async (t) => {
  const second = await startServer({ database: server.database });
  t.after(() => second.stop());
  const group = await players("One", "Two", "Three");
  const tables = await together(60, (i) => {
    const [x, o] = [group[i % 3], group[(i + 1 + (Math.floor(i / 3) % 2)) % 3]];
    return underWay("gomoku", x, o);
  });
  const games = await together(tables.length, (i) =>
    tables[i].o.at([server, second][i % 2].url).post(`${tables[i].path}/resign`),
  );

  for (const member of group) {
    assertHas(await rowOf(member), { games: 40, wins: 20, losses: 20 });
    const { points } = await api.get(`${profilePath(member)}/ratings?mode=gomoku`);
    const charted = points.map(({ rating }, i) => `${points[i - 1]?.rating ?? 1500}>${rating}`);
    const played = games.flatMap(({ players: seats, ratings }) =>
      ["x", "o"]
        .filter((mark) => seats[mark].id === member.player.id)
        .map((mark) => `${ratings[mark].before}>${ratings[mark].after}`),
    );
    assert.deepEqual(played.sort(), charted.sort());
    assertHas(await rowOf(member, "mode=gomoku"), { rating: points.at(-1).rating });
  }
  assert.doesNotMatch(server.log + second.log, /deadlock/);
});

test("the whole CSV has every row once, under one header", async () => {
  const [mode, count] = ["grid-13x13-5", 2100];
  await server.sql(
    `WITH crowd AS (INSERT INTO players (name, name_key, guest, bot)
       SELECT 'row ' || n, 'row ' || n, false, false FROM generate_series(1, $2::int) n RETURNING id)
     INSERT INTO standings SELECT id, $1, false, 1500, 80, 0.06, false, 1, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 FROM crowd`,
    [mode, count],
  );
  const query = `/api/leaderboard?mode=${mode}&all=true`;
  const reply = await api.send("GET", `${query}&format=csv`);
  const [header, ...rows] = reply.text.trimEnd().split("\r\n");
  assert.match(header, /^\ufeffrank,name/);
  assert.deepEqual(
    rows.map((row) => row.split(",", 2).join()),
    Array.from({ length: count }, (_, i) => `${i + 1},row ${i + 1}`),
  );
  assert.match(reply.headers["content-disposition"], /leaderboard-grid-13x13-5\.csv/);
  assert.equal(await api.get(`${query}&format=csv&period=day`), `${header}\r\n`);
  await assertProblem(api.send("GET", query), 400, "bad_request", /csv/);
});
