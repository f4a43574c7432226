// A primary and a synchronous standby behind one URL, as docs/availability.md describes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame } from "../support/games.js";
import { sql, startPostgres } from "../support/postgres.js";
import { startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { until } from "../support/wait.js";

test("a game and its watcher go on when the standby takes over", async (context) => {
  const primary = await startPostgres();
  const primaryUrl = await primary.createDatabase();
  const standby = await primary.startStandby();
  const standbyUrl = primaryUrl.replace(primary.port, standby.port);

  const hosts = [standby, primary].map(({ port }) => `127.0.0.1:${port}`).join(",");
  const database = `${primaryUrl.replace(/127[^/]+/, hosts)}?target_session_attrs=read-write`;
  const server = await startServer({ database });
  context.after(() => Promise.all([server.stop(), standby.stop()]));
  const table = await startGame(server);
  const watcher = await openSocket(server.api, table.id);
  await table.play("b2 a1");

  await primary.crash();
  assert.equal((await server.api.send("GET", "/readyz")).status, 503);
  await sql(standbyUrl, "SELECT pg_promote()");
  const move = () => table.attempt("x", "moves", { move: "c3", ply: 2 });
  await until(async () => (await move()).status === 200, "the server to find the new primary");
  assert.deepEqual((await watcher.game((game) => game.ply === 3)).moves, ["b2", "a1", "c3"]);
});
