// A class solves puzzles at once, from one address and under the default limits:
//   node tests/bench/puzzles.js [SOLVERS] [ROUNDS] [THINKING_MS]
// In each round everybody takes a random puzzle, makes a random move, and then plays the solution.
import { setTimeout as pause } from "node:timers/promises";
import { seededPicker } from "../support/games.js";
import { startServer } from "../support/server.js";
import { together } from "../support/wait.js";
import { cpuSeconds } from "./load/processes.js";

const [solvers = 30, rounds = 2, thinkingMs = 0] = process.argv.slice(2).map(Number);

const server = await startServer({ rateLimit: true });
const pick = seededPicker(1);
const players = await together(solvers, () => server.api.newPlayer());
let refused = 0;

/** Node's own client, since the tests' checks of each reply would cost more than the server. */
async function call(path, { token } = {}, moves = undefined) {
  const reply = await fetch(`${server.url}/api/puzzles${path}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    ...(moves && { method: "POST", body: JSON.stringify({ moves }) }),
  });
  if (!reply.ok) refused++;
  return reply.json();
}

/** The attempts that one solver makes in one round. */
async function plan(id) {
  const [{ legal }, { line }] = [await call(`/${id}`), await call(`/${id}/solution`, {}, [])];
  const right = line.flatMap((_, ply) => (ply % 2 ? [] : [line.slice(0, ply + 1)]));
  return [[pick(legal)], ...right].map((moves) => ({ id, moves }));
}

async function measure(mode) {
  const { puzzles } = await call(`?mode=${mode}`);
  const plans = players.map(() => []);
  for (const attempts of plans) {
    for (let round = 0; round < rounds; round++) attempts.push(...(await plan(pick(puzzles).id)));
  }

  const times = [];
  const cpuBefore = cpuSeconds(server.pid);
  await together(solvers, async (index) => {
    for (const { id, moves } of plans[index]) {
      const started = performance.now();
      await call(`/${id}/attempts`, players[index], moves);
      times.push(performance.now() - started);
      await pause(thinkingMs);
    }
  });
  times.sort((a, b) => a - b);
  const at = (share) => Math.round(times[Math.floor(share * (times.length - 1))]);
  const cpuMs = (1000 * (cpuSeconds(server.pid) - cpuBefore)) / times.length;
  return {
    mode,
    attempts: times.length,
    "CPU ms each": Number(cpuMs.toFixed(1)),
    "median ms": at(0.5),
    "99% ms": at(0.99),
    "worst ms": at(1),
  };
}

const rows = [];
for (const { mode } of (await call("")).modes) rows.push(await measure(mode));
console.table(rows);
console.log(`${refused} requests were refused.`);
await server.stop();
process.exitCode = refused > 0 ? 1 : 0;
