// The match runner's command line.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { evenBy, readOpenings, seededOpenings } from "./openings.js";
import { refereeFor } from "./referee.js";

export const USAGE = `Usage: node tests/bench/match.js MODE 'COMMAND A' 'COMMAND B' [flags]

MODE is ultimate or ultimate-most (CodinGame's protocol), or classic, gomoku, standard, renju,
caro, grid-WxH-K or exact-WxH-K (Gomocup's).
  --games N        an even number of games (100, or at most 20000 in a sequential test)
  --sprt LOW,HIGH  stops once it is clear whether A is LOW or HIGH Elo stronger than B
  --alpha P        the chance that the test passes a gain of LOW (0.05)
  --beta P         the chance that it fails a gain of HIGH (0.05)
  --ms N           the time a move that Gomocup engines are told of; others need their own flag
  --clock N[+M]    gives each Gomocup engine N ms for a game, and M more after each of its moves
  --seed N         chooses the openings (1)
  --plies N        the length of a seeded opening (2 in Ultimate, up to 4 on a grid)
  --even N         keeps only the seeded openings that an analysis of N nodes finds even
  --judge FILE     the noughts program that makes that analysis (build/noughts)
  --openings FILE  openings in place of seeded ones: a list of moves on each line
  --swap2          the engines take turns to open by Swap2, in five in a row
  --reuse          starts each game with RESTART, in place of new processes
  --forfeit-ms N   an engine that is silent for this long loses the game (10000, plus the clock)
  --log FILE       appends each game: A's side, A's score, the moves
  --json           prints the report as JSON`;

const FLAGS = {
  games: { type: "string" },
  sprt: { type: "string" },
  alpha: { type: "string", default: "0.05" },
  beta: { type: "string", default: "0.05" },
  ms: { type: "string" },
  clock: { type: "string" },
  seed: { type: "string", default: "1" },
  plies: { type: "string" },
  even: { type: "string" },
  judge: { type: "string" },
  openings: { type: "string" },
  swap2: { type: "boolean" },
  reuse: { type: "boolean" },
  "forfeit-ms": { type: "string" },
  log: { type: "string" },
  json: { type: "boolean" },
};

const BUILT_PROGRAM = fileURLToPath(new URL("../../../build/noughts", import.meta.url));

function wholeNumber(values, name) {
  if (values[name] === undefined) return undefined;
  if (!/^\d+$/.test(values[name])) throw new Error(`Give --${name} a whole number.`);
  return Number(values[name]);
}

function readHypotheses(values) {
  if (values.sprt === undefined) return undefined;
  const [, elo0, elo1] = /^(-?[\d.]+),(-?[\d.]+)$/.exec(values.sprt)?.map(Number) ?? [];
  if (!(elo0 < elo1)) throw new Error("Give --sprt two Elo gains, the lower first, as in 0,10.");
  const [alpha, beta] = [values.alpha, values.beta].map(Number);
  if (![alpha, beta].every((chance) => chance > 0 && chance < 0.5))
    throw new Error("Give --alpha and --beta a chance between 0 and 0.5.");
  return { elo0, elo1, alpha, beta };
}

function readClock(values, game) {
  if (values.clock === undefined) return undefined;
  const [, start, increment = 0] = /^([1-9]\d*)(?:\+(\d+))?$/.exec(values.clock) ?? [];
  if (!start) throw new Error("Give --clock milliseconds, as in 10000 or 10000+100.");
  if (game.family !== "grid") throw new Error("CodinGame's protocol cannot tell of a --clock.");
  return { startMs: Number(start), incrementMs: Number(increment) };
}

function chooseOpenings(values, mode, newGame) {
  if (values.swap2 && (newGame().connect !== 5 || values.openings || values.plies))
    throw new Error("--swap2 needs five in a row, and no other openings.");
  if (values.even && (values.swap2 || values.openings))
    throw new Error("--even chooses among seeded openings only.");
  if (values.openings) return readOpenings(newGame, readFileSync(values.openings, "utf8"));
  const nodes = wholeNumber(values, "even");
  return seededOpenings(newGame, {
    seed: wholeNumber(values, "seed"),
    plies: values.swap2 ? 0 : wholeNumber(values, "plies"),
    accepts: nodes ? evenBy(values.judge ?? BUILT_PROGRAM, mode, nodes) : () => true,
  });
}

/** Throws an error that says what is wrong with the command line. */
export function readOptions() {
  const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  if (positionals.length !== 3) throw new Error("Give a mode and two engine commands.");
  const [mode, ...commands] = positionals;
  const hypotheses = readHypotheses(values);
  const games = wholeNumber(values, "games") ?? (hypotheses ? 20000 : 100);
  if (games === 0 || games % 2 !== 0) throw new Error("Give --games an even number above 0.");
  const newGame = refereeFor(mode);
  const clock = readClock(values, newGame());
  const timing = {
    ms: wholeNumber(values, "ms"),
    clock,
    forfeitMs: wholeNumber(values, "forfeit-ms") ?? 10000 + (clock?.startMs ?? 0),
  };
  const nextOpening = chooseOpenings(values, mode, newGame);
  const { swap2, reuse, log, json } = values;
  return { newGame, commands, games, hypotheses, nextOpening, timing, swap2, reuse, log, json };
}
