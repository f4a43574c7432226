// A tournament on two servers that are killed in turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startPostgres } from "../support/postgres.js";
import { startServer } from "../support/server.js";
import { openContest, pairOf } from "../support/tournaments.js";
import { together } from "../support/wait.js";

test("each round is made once, whichever servers are alive", async (t) => {
  const cluster = await startPostgres();
  const database = await cluster.createDatabase();
  const servers = await together(2, () => startServer({ database }));
  t.after(async () => {
    for (const server of servers) if (server.running) await server.stop();
    await cluster.stop();
  });

  const contest = await openContest(servers[0], { system: "swiss", rounds: 4 }, 8);
  const useOnly = (server) => {
    contest.server = server;
    for (const entrant of contest.entrants) entrant.url = server.url;
  };

  // Both servers start it, take its moves and race to pair it.
  await Promise.all(
    servers.map(({ url }) => contest.organiser.at(url).post(`${contest.path}/start`)),
  );
  for (const [index, entrant] of contest.entrants.entries()) entrant.url = servers[index % 2].url;
  await contest.until((state) => state.round === 1);
  await contest.playRound();

  // The server that stored the round's results dies in the break.
  useOnly(servers[0]);
  await Promise.all(contest.openGames.map((game) => contest.play(game)));
  await servers[0].kill();
  useOnly(servers[1]);
  await contest.skipBreak();
  await contest.until((state) => state.round === 3);

  // Then nothing is left alive, with one game still to play.
  await Promise.all(contest.openGames.slice(1).map((game) => contest.play(game, "draw")));
  await servers[1].kill();
  await Promise.all(servers.map((server) => server.start()));
  await contest.read();
  await contest.playRound();
  const { status, games, standings } = await contest.playRound();

  assert.equal(status, "finished");
  assert.deepEqual(
    games.map((game) => game.round),
    [1, 2, 3, 4].flatMap((round) => Array(4).fill(round)),
  );
  assert.equal(new Set(games.map(pairOf)).size, 16);
  assert.equal(
    standings.reduce((sum, row) => sum + row.points, 0),
    16,
  );
  assert.deepEqual(await servers[0].sql("SELECT count(*)::int FROM games"), [{ count: 16 }]);
});
