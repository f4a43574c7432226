#!/usr/bin/env node
// Plays two engine commands against each other, each opening once from each side.
import { appendFileSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { EngineFault } from "./match/engine.js";
import { readOpenings, seededOpenings } from "./match/openings.js";
import { seatFor } from "./match/protocols.js";
import { refereeFor } from "./match/referee.js";
import { Tally } from "./match/tally.js";

const USAGE = `Usage: node tests/bench/match.js MODE 'COMMAND A' 'COMMAND B' [flags]

MODE is ultimate or ultimate-most (CodinGame's protocol), or classic, gomoku, standard, renju,
caro, grid-WxH-K or exact-WxH-K (Gomocup's).
  --games N        an even number of games (100)
  --ms N           the time a move that Gomocup engines are told of; others need their own flag
  --seed N         chooses the openings (1)
  --plies N        the length of a seeded opening (2 in Ultimate, up to 4 on a grid)
  --openings FILE  openings in place of seeded ones: a list of moves on each line
  --swap2          the engines take turns to open by Swap2, in five in a row
  --forfeit-ms N   an engine that is silent for this long loses the game (10000)
  --log FILE       appends each game: A's side, A's score, the moves
  --json           prints the report as JSON`;

const FLAGS = {
  games: { type: "string", default: "100" },
  ms: { type: "string" },
  seed: { type: "string", default: "1" },
  plies: { type: "string" },
  openings: { type: "string" },
  "forfeit-ms": { type: "string", default: "10000" },
  swap2: { type: "boolean" },
  log: { type: "string" },
  json: { type: "boolean" },
};

function readOptions() {
  const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  if (positionals.length !== 3) throw new Error("Give a mode and two engine commands.");
  const number = (name) => {
    if (values[name] === undefined) return undefined;
    if (!/^\d+$/.test(values[name])) throw new Error(`Give --${name} a whole number.`);
    return Number(values[name]);
  };
  const games = number("games");
  if (games === 0 || games % 2 !== 0) throw new Error("Give --games an even number above 0.");
  const newGame = refereeFor(positionals[0]);
  const { swap2 } = values;
  if (swap2 && (newGame().connect !== 5 || values.openings || values.plies))
    throw new Error("--swap2 needs five in a row, and no other openings.");
  const openings = values.openings
    ? readOpenings(newGame, readFileSync(values.openings, "utf8"), games / 2)
    : seededOpenings(newGame, {
        count: games / 2,
        seed: number("seed"),
        plies: swap2 ? 0 : number("plies"),
      });
  const timing = { ms: number("ms"), forfeitMs: number("forfeit-ms") };
  const commands = positionals.slice(1);
  return { newGame, commands, openings, timing, swap2, log: values.log, json: values.json };
}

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

/** Returns A's score. A fault loses the game. Every game gets new processes. */
async function playGame({ commands, timing, swap2 }, table, opening, tally) {
  const { game } = table;
  const seats = commands.map((command) => seatFor(game, command, timing));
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
    return game.winner === null ? 0.5 : Number(game.winner === table.sideOfA);
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    tally.addFault(table.acting, error.kind);
    console.error(`${"AB"[table.acting]} ${error.message} after "${game.record()}"`);
    return Number(table.acting !== 0);
  } finally {
    await Promise.all(seats.map((seat) => seat.stop()));
  }
}

async function playMatch(options) {
  const tally = new Tally(options.commands);
  for (const opening of options.openings) {
    const scores = [];
    for (const sideOfA of [0, 1]) {
      // `acting` is the engine that is being waited for: 0 for A, and 1 for B.
      const table = { game: options.newGame(), sideOfA, acting: 0 };
      const score = await playGame(options, table, opening, tally);
      if (options.log)
        appendFileSync(options.log, `${"xo"[table.sideOfA]}\t${score}\t${table.game.record()}\n`);
      scores.push(score);
    }
    tally.addPair(scores);
    if (tally.pairs.length % 10 === 0) console.error(tally.scoreLine());
  }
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
await playMatch(options);
