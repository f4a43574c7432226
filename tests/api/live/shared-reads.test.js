// Requests that wait together share a read. Each must still get its own answer, and a fresh one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { assertProblem } from "../../support/client.js";
import { startGame, X_WINS } from "../../support/games.js";
import { playGame } from "../../support/players.js";
import { runNoughts, serverForFile, startServer } from "../../support/server.js";
import { together } from "../../support/wait.js";

const server = await serverForFile();
const { api } = server;

/** Runs `task` while a crowd keeps reading `paths`, so that a read of them is always under way. */
async function amongReaders(paths, task) {
  let done = false;
  const readers = together(6, async (index) => {
    while (!done) await api.get(paths[index % paths.length]);
  });
  await Promise.all([readers, task().finally(() => (done = true))]);
}

test("a read shows what another server or the command line stored just before it", async (t) => {
  const other = await startServer({ database: server.database });
  t.after(() => other.stop());
  const [x, o] = await together(2, (index) => other.api.newPlayer({ name: `Fresh ${index}` }));
  const tables = await together(4, () => startGame(other, {}, { x, o }));
  const board = "/api/leaderboard?mode=classic";

  await amongReaders([board, board, ...tables.map(({ path }) => path)], async () => {
    for (const [played, table] of tables.entries()) {
      for (const move of X_WINS.split(" ")) {
        const { version } = await table.play(move);
        assert.equal((await api.get(table.path)).version, version);
      }
      assert.equal((await api.get(board)).rows[0].wins, played + 1);
    }
    await runNoughts(["player", "rename", "--database", server.database, "Fresh 0", "Renamed"]);
    assert.equal((await api.get(board)).rows[0].name, "Renamed");
    assert.equal((await api.get(tables[0].path)).players.x.name, "Renamed");
  });
});

test("different pages of a leaderboard, asked for together, are not mixed up", async () => {
  const { players } = await playGame(server, X_WINS);
  const { next } = await api.get("/api/leaderboard?mode=classic&limit=1");
  const queries = [
    ...["", "limit=1", `limit=1&cursor=${next}`, "format=text", "limit=1&format=csv", "sort=wins"],
    ...["period=day", "bots=false", "player=", `player=${encodeURIComponent(players.o.name)}`],
  ];
  const read = async (index) => {
    const query = queries[index % queries.length];
    const { text, headers } = await api.send("GET", `/api/leaderboard?mode=classic&${query}`);
    return [text, headers["content-type"], headers.link];
  };
  const alone = [];
  for (const index of queries.keys()) alone.push(await read(index));
  for (const [index, page] of (await together(4 * queries.length, read)).entries()) {
    // The day's page changes by itself at midnight.
    const isAsBefore = isDeepStrictEqual(page, alone[index % queries.length]);
    if (!isAsBefore) assert.deepEqual(page, await read(index));
  }
});

test("an unknown game among many polls fails alone", async () => {
  const tables = await together(8, () => startGame(server));
  const ids = tables.flatMap(({ id }, index) => [id, `NoSuchGame0${index}`]);
  const replies = await together(ids.length, (index) =>
    api.send("GET", `/api/games/${ids[index]}`),
  );
  for (const [index, reply] of replies.entries()) {
    if (index % 2 === 0) assert.equal(reply.body.id, ids[index]);
    else await assertProblem(reply, 404, "not_found", new RegExp(ids[index]));
  }
});
