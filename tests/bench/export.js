// Exports many games, and shows that the server's memory stays flat: node tests/bench/export.js [N]
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { startGame, X_WINS } from "../support/games.js";
import { startServer } from "../support/server.js";
import { copyGame } from "../support/stored.js";
import { cpuSeconds, residentKiB } from "./load/processes.js";

const NEWLINE = 10;
const games = Number(process.argv[2] ?? 1_000_000);

const server = await startServer();
const table = await startGame(server);
await table.play(X_WINS);
await copyGame(server, table.id, games - 1);

const cpu = () => [cpuSeconds(server.pid), cpuSeconds(server.postgresPid, true)];
const showMemory = (lines) =>
  console.log(`After ${lines} games: ${(residentKiB(server.pid) / 1024).toFixed(1)} MiB`);

const before = cpu();
const [reply] = await once(get(`${server.url}/api/games?format=ndjson`), "response");
let lines = 0;
showMemory(lines);
for await (const chunk of reply) {
  for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
    if (++lines % Math.ceil(games / 5) === 0) showMemory(lines);
  }
}
assert.equal(lines, games);

const [own, postgres] = cpu().map((now, index) => ((now - before[index]) * 1e6) / games);
console.log(`CPU for each game: ${own.toFixed(0)} µs, and ${postgres.toFixed(0)} in PostgreSQL`);
await server.stop();
