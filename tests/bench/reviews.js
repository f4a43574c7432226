// A class asks for its reviews at once. Usage: node tests/bench/reviews.js [GAMES]
//
// Each pupil has a different game of Ultimate, all are at one address, and the server has its default
// threads and rate limits. Another player moves and asks for hints before and meanwhile. It fails if
// anybody is refused.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { DRAWN, finishedReview, seededPicker, startGame } from "../support/games.js";
import { startServer } from "../support/server.js";
import { cpuSeconds } from "./load/processes.js";

const GAMES = Number(process.argv[2] ?? 30);
const QUIET_MS = 5000;
const MOVES_APART_MS = 50;
const HINTS_APART_MS = 2000;

const server = await startServer({ rateLimit: true });
const { api } = server;
const pick = seededPicker(1);

/** Random moves make many mistakes, and each mistake is searched twice, so this is a hard case. */
async function randomGame() {
  const moves = [];
  for (;;) {
    const { legal } = await api.get(`/api/position?mode=ultimate&moves=${moves}`);
    if (legal.length === 0) return { mode: "ultimate", moves };
    moves.push(pick(legal));
  }
}

async function timed(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** How long the moves and the hints of another player take, until `work` is done. */
async function meanwhile(work) {
  const times = { move: [], hint: [] };
  let isDone = false;
  const player = await api.newPlayer();
  async function play() {
    while (!isDone) {
      const table = await startGame(server, { opponent: "local" }, { x: player });
      for (const cell of DRAWN.split(" ")) {
        times.move.push(await timed(() => table.play(cell)));
        await pause(MOVES_APART_MS);
      }
    }
  }
  async function askForHints() {
    for (; !isDone; await pause(HINTS_APART_MS))
      times.hint.push(await timed(() => player.get("/api/analysis?moves=e5")));
  }
  const others = Promise.all([play(), askForHints()]);
  await work();
  isDone = true;
  await others;
  return times;
}

function summary(times, unit = "ms") {
  const sorted = [...times].sort((a, b) => a - b);
  const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))].toFixed(1)} ${unit}`;
  return `median ${at(0.5)}, 99th percentile ${at(0.99)}, longest ${at(1)}`;
}

const games = [];
while (games.length < GAMES) games.push(await randomGame());
assert.equal(new Set(games.map(({ moves }) => `${moves}`)).size, GAMES);

const quiet = await meanwhile(() => pause(QUIET_MS));
const cpuBefore = cpuSeconds(server.pid);
let waitsMs;
const busy = await meanwhile(async () => {
  waitsMs = await Promise.all(games.map((game) => timed(() => finishedReview(api, game))));
});
const cpu = cpuSeconds(server.pid) - cpuBefore;
await server.stop();

const waits = waitsMs.map((ms) => ms / 1000);
console.log(`${GAMES} reviews: ${summary(waits, "s")}`);
console.log(`The server's CPU for each, with the moves and hints: ${(cpu / GAMES).toFixed(2)} s`);
for (const kind of ["move", "hint"]) {
  console.log(`A ${kind} before: ${summary(quiet[kind])}`);
  console.log(`A ${kind} meanwhile: ${summary(busy[kind])}`);
}
