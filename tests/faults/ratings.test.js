// First place cannot be kept by staying away, nor taken with throwaway guests.
import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { assertHas, DRAWN, O_WINS, startGame, X_WINS } from "../support/games.js";
import { playGame } from "../support/players.js";
import { serverForFile } from "../support/server.js";
import { together } from "../support/wait.js";
import { setDatabaseClock, untilSurveyed } from "./time.js";

const server = await serverForFile({ rateLimit: true });
const { api } = server;

const DAY_MS = 86_400_000;

const leaders = async (mode) => (await api.get(`/api/leaderboard?mode=${mode}`)).rows;

const travel = (days) => setDatabaseClock(server.database, days * DAY_MS);
afterEach(() => travel(0));

test("an absent leader grows less certain, turns provisional, and is passed", async () => {
  const [absent, present, partner] = await together(3, () => api.newPlayer());
  const draw = (x) => playGame(server, DRAWN, { x, o: partner });
  const untilFirst = ({ player }) =>
    untilSurveyed(
      server.database,
      async () => (await leaders("classic"))[0].name === player.name,
      "a new leader",
    );
  const rowOf = async ({ player }) =>
    (await leaders("classic")).find((row) => row.name === player.name);

  const establish = async (client, rating) => {
    await draw(client);
    await server.sql(
      "UPDATE standings SET (rating, deviation) = ($2, 50) WHERE (player_id, mode) = ($1, 'classic')",
      [client.player.id, rating],
    );
    await draw(client);
  };

  await establish(absent, 1700);
  const { rating, deviation } = await rowOf(absent);
  await untilFirst(absent);

  await travel(0.9);
  assertHas(await rowOf(absent), { rating, deviation, provisional: false });
  await travel(60);
  await establish(present, 1500);
  await untilFirst(absent);
  await travel(100);
  await untilFirst(present);
  const away = await rowOf(absent);
  assertHas(away, { rating, provisional: true });
  assert.ok(Math.abs(away.deviation - Math.hypot(deviation, 10 * 0.06 * 173.7178)) < 1.5);

  await travel(0);
  await untilFirst(absent);

  // The next game starts from the grown deviation, so it counts for more than before.
  await travel(100);
  const { ratings } = await playGame(server, X_WINS, { x: partner, o: absent });
  assert.ok(ratings.o.before - ratings.o.after > 40, JSON.stringify(ratings));
});

async function resignAtOnce(x, o) {
  const table = await startGame(server, { mode: "ultimate" }, { x, o });
  await table.play("e5 d4");
  await table.act("o", "resign");
  return table;
}

const counted = (tables) => tables.filter(({ game }) => game.rated).length;

test("of forty wins over throwaway guests five count, and the others say why not", async () => {
  const farmer = await api.newPlayer();
  const tables = await together(40, () => resignAtOnce(farmer));
  assert.equal(counted(tables), 5);
  for (const table of tables) {
    const { rated, ratings, unrated_reason: reason } = await table.read();
    assert.deepEqual([ratings !== null, reason], [rated, rated ? null : "newcomer_wins"]);
  }
  const rows = await leaders("ultimate");
  assert.deepEqual([rows.length, rows[0].name, rows[0].wins], [6, farmer.player.name, 5]);

  // A guest who is used again is no better, and nor is a game that is played out.
  const used = tables.find(({ game }) => game.rated).o;
  assertHas((await resignAtOnce(farmer, used)).game, { rated: false });
  assertHas(await playGame(server, X_WINS, { x: farmer }), { rated: false });

  // A newcomer's win counts, and then so does a win over them.
  const newcomer = await api.newPlayer();
  assertHas(await playGame(server, O_WINS, { x: farmer, o: newcomer }), { rated: true });
  assertHas((await resignAtOnce(farmer, newcomer)).game, { rated: true });

  const unrated = tables.find(({ game }) => !game.rated);
  await unrated.act("x", "rematch");
  await unrated.act("o", "rematch");
  assertHas((await unrated.next()).game, { rated: true, unrated_reason: null });

  await travel(0.25);
  assert.equal(counted(await together(3, () => resignAtOnce(farmer))), 1);
});

test("every game counts in a class of thirty behind one address", async () => {
  const pupils = await together(30, () => api.newPlayer());
  for (let round = 0; round < 8; round++) {
    // The same fifteen always win, each time against somebody else.
    const games = await together(15, (index) =>
      playGame(server, X_WINS, { x: pupils[index], o: pupils[15 + ((index + round) % 15)] }),
    );
    assert.ok(games.every((game) => game.rated && game.ratings));
  }
});
