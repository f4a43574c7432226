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

MODE is ultimate (CodinGame's protocol), or classic, gomoku or grid-WxH-K (Gomocup's).
  --games N        an even number of games (100)
  --ms N           the time a move that Gomocup engines are told of; others need their own flag
  --seed N         chooses the openings (1)
  --plies N        the length of a seeded opening (2 in Ultimate, up to 4 on a grid)
  --openings FILE  openings in place of seeded ones: a list of moves on each line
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
  const openings = values.openings
    ? readOpenings(newGame, readFileSync(values.openings, "utf8"), games / 2)
    : seededOpenings(newGame, { count: games / 2, seed: number("seed"), plies: number("plies") });
  const timing = { ms: number("ms"), forfeitMs: number("forfeit-ms") };
  const commands = positionals.slice(1);
  return { newGame, commands, openings, timing, log: values.log, json: values.json };
}

/** Returns A's score. A fault loses the game. Every game gets new processes. */
async function playGame({ commands, timing }, game, opening, sideOfA, tally) {
  const engineOf = (side) => (side === sideOfA ? 0 : 1);
  const seats = [0, 1].map((side) => seatFor(game, commands[engineOf(side)], timing));
  let side = 0;
  try {
    for (side = 0; side < 2; side++) await seats[side].start();
    while (!game.over) {
      side = game.turn;
      if (game.moves.length < opening.length) {
        await seats[side].force(opening[game.moves.length]);
        game.play(opening[game.moves.length]);
        continue;
      }
      const started = performance.now();
      const move = await seats[side].choose();
      tally.addMove(engineOf(side), performance.now() - started);
      game.play(move);
    }
    return game.winner === null ? 0.5 : Number(game.winner === sideOfA);
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    tally.addFault(engineOf(side), error.kind);
    console.error(`${"AB"[engineOf(side)]} ${error.message} after "${game.record()}"`);
    return Number(side !== sideOfA);
  } finally {
    await Promise.all(seats.map((seat) => seat.stop()));
  }
}

async function playMatch(options) {
  const tally = new Tally(options.commands);
  for (const opening of options.openings) {
    const scores = [];
    for (const sideOfA of [0, 1]) {
      const game = options.newGame();
      const score = await playGame(options, game, opening, sideOfA, tally);
      if (options.log)
        appendFileSync(options.log, `${"xo"[sideOfA]}\t${score}\t${game.record()}\n`);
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
