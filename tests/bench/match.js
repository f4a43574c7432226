#!/usr/bin/env node
// Plays two engine commands against each other, each opening once from each side.
import { appendFileSync } from "node:fs";
import { Engine, EngineFault } from "./match/engine.js";
import { readOptions, USAGE } from "./match/options.js";
import { seatFor } from "./match/protocols.js";
import { Tally } from "./match/tally.js";

/** Plays Swap2. `table.sideOfA` starts as 0 if A opens, and ends as the side that A holds. */
async function openBySwap2(table, seats) {
  const opener = table.sideOfA;
  const ask = (engine, allowedCounts) => {
    table.acting = engine;
    return seats[engine].swap2(allowedCounts);
  };
  await ask(opener, [3]);
  let placed = await ask(1 - opener, [0, 1, 2]);
  if (placed === 2) placed = await ask(opener, [0, 1]);
  const firstMover = placed === 0 ? table.acting : 1 - table.acting;
  table.sideOfA = firstMover === 0 ? 0 : 1;
}

/** Returns A's score. A fault loses the game, and ends both processes. */
async function playGame({ timing, swap2, reuse }, { engines, tally }, table, opening) {
  const { game } = table;
  const seats = engines.map((engine) => seatFor(game, engine, timing));
  let keepsEngines = false;
  try {
    for (const side of [0, 1]) {
      table.acting = side === table.sideOfA ? 0 : 1;
      await seats[table.acting].start();
    }
    if (swap2) await openBySwap2(table, seats);
    while (!game.over) {
      table.acting = game.turn === table.sideOfA ? 0 : 1;
      if (game.moves.length < opening.length) {
        await seats[table.acting].force(opening[game.moves.length]);
        game.play(opening[game.moves.length]);
        continue;
      }
      const started = performance.now();
      const move = await seats[table.acting].choose();
      tally.addMove(table.acting, performance.now() - started);
      game.play(move);
    }
    keepsEngines = reuse;
    return game.winner === null ? 0.5 : Number(game.winner === table.sideOfA);
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    tally.addFault(table.acting, error.kind);
    console.error(`${"AB"[table.acting]} ${error.message} after "${game.record()}"`);
    return Number(table.acting !== 0);
  } finally {
    if (!keepsEngines) await Promise.all(engines.map((engine) => engine.stop()));
  }
}

async function playPair(options, match) {
  const opening = options.nextOpening();
  const scores = [];
  for (const sideOfA of [0, 1]) {
    // `acting` is the engine that is being waited for: 0 for A, and 1 for B.
    const table = { game: options.newGame(), sideOfA, acting: 0 };
    const score = await playGame(options, match, table, opening);
    if (options.log)
      appendFileSync(options.log, `${"xo"[table.sideOfA]}\t${score}\t${table.game.record()}\n`);
    scores.push(score);
  }
  return scores;
}

async function playMatch(options) {
  const tally = new Tally(options.commands, options.hypotheses);
  const engines = options.commands.map((command) => new Engine(command, options.timing.forfeitMs));
  while (2 * tally.pairs.length < options.games && !tally.test()?.verdict) {
    tally.addPair(await playPair(options, { engines, tally }));
    if (tally.pairs.length % 10 === 0) console.error(tally.scoreLine());
  }
  await Promise.all(engines.map((engine) => engine.stop()));
  console.log(options.json ? JSON.stringify(tally.report()) : tally.text());
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
await playMatch(options).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
