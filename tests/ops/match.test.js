// Published scores come from the match runner, so it is tested too.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { refereeFor } from "../bench/match/referee.js";
import { sprt } from "../bench/match/sprt.js";
import { interval } from "../bench/match/tally.js";
import { NOUGHTS_BIN, ROOT, temporaryFolder } from "../support/system.js";

const engine = (mode, level) =>
  `'${NOUGHTS_BIN}' engine ${mode} --level ${level} --nodes 500 --seed 1`;

async function match(...args) {
  const script = join(ROOT, "tests/bench/match.js");
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...args, "--json"]);
  return JSON.parse(stdout);
}

const faults = ({ illegal, crashes, timeouts }) => illegal + crashes + timeouts;

for (const [mode, opening] of [
  ["ultimate", "e6 d9 a7"],
  ["grid-9x7-4", "a1 i7 b1"],
  ["ultimate-most", "e6 d9 a7"],
  ["renju", "h9 a15 g8 c15 i8 e15 h7 g15"],
]) {
  test(`an opening of ${mode} is played from both sides, to the end`, async () => {
    const [openings, log] = ["openings", "log"].map((name) => join(temporaryFolder(), name));
    writeFileSync(openings, `# a comment\n${opening.toUpperCase()}\n`);
    const flags = ["--games", "2", "--openings", openings, "--log", log];
    const report = await match(mode, engine(mode, 6), engine(mode, 1), ...flags);
    assert.deepEqual(report.engines.map(faults), [0, 0]);
    assert.equal(report.wins + report.draws + report.losses, 2);
    const games = readFileSync(log, "utf8").trim().split("\n");
    assert.match(games[0], new RegExp(`^x\t[\\d.]+\t${opening} `));
    assert.match(games[1], new RegExp(`^o\t[\\d.]+\t${opening} `));
  });
}

test("engines open by Swap2, under the rule that the referee names", async () => {
  const log = join(temporaryFolder(), "log");
  const flags = ["--games", "2", "--swap2", "--log", log];
  const report = await match("caro", engine("gomoku", 6), engine("gomoku", 1), ...flags);
  assert.deepEqual(report.engines.map(faults), [0, 0]);
  assert.equal(readFileSync(log, "utf8").match(/^[xo]\t[\d.]+\t(\w+ ){8}/gm).length, 2);
});

test("the referee knows each rule", () => {
  const after = (mode, moves) => {
    const game = refereeFor(mode)();
    for (const name of moves.split(" ")) {
      const move = game.legal().find((cell) => game.nameOf(cell) === name);
      if (move === undefined) return "illegal";
      game.play(move);
    }
    return game.winner;
  };
  const six = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
  const closed = "c8 b8 d8 h8 e8 a1 f8 a3 g8";
  const threes = "h9 a15 g8 c15 i8 e15 h7 g15 h8";
  for (const [mode, results] of [
    ["gomoku", [0, 0, null]],
    ["standard", [null, 0, null]],
    ["caro", [null, null, null]],
    ["renju", ["illegal", 0, "illegal"]],
  ]) {
    assert.deepEqual(
      [six, closed, threes].map((moves) => after(mode, moves)),
      results,
      mode,
    );
  }
});

for (const [kind, command] of [
  ["illegal", "echo OK; yes 0,99"],
  ["crashes", "echo OK"],
]) {
  test(`an engine loses by ${kind}, which the report counts`, async () => {
    const report = await match("gomoku", engine("gomoku", 1), command, "--games", "2");
    assert.equal(report.score, 1);
    assert.equal(report.engines[1][kind], 2);
  });
}

test("an engine that stays silent forfeits", async () => {
  const flags = ["--games", "2", "--forfeit-ms", "20"];
  const report = await match("ultimate", "sleep 60", "sleep 60", ...flags);
  assert.deepEqual([report.engines[0].timeouts, report.engines[1].timeouts], [1, 1]);
});

test("the interval is the usual one in a long match, and never empty in a short one", () => {
  const long = interval(Array.from({ length: 400 }, (_, index) => index % 2));
  assert.deepEqual([long.low.toFixed(3), long.high.toFixed(3)], ["0.451", "0.549"]);
  assert.ok(interval([1, 1]).low < 0.6);
});

test("the sequential test gives the ratios that other runners publish", () => {
  // The first two are from the tests of fastchess, and the last from crossfish's README.
  for (const [counts, elo0, elo1, llr, verdict] of [
    [[223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07, "failed"],
    [[871, 26175, 55983, 26678, 821], 0, 2, -4.98, "failed"],
    [[76, 287, 543, 375, 93], 0, 5, 3.01, "passed"],
  ]) {
    const result = sprt(counts, { elo0, elo1, alpha: 0.05, beta: 0.05 });
    assert.ok(Math.abs(result.llr - llr) < 0.01, `${result.llr} is not ${llr}`);
    assert.equal(result.verdict, verdict);
  }
});

test("a few equal pairs decide no sequential test, whose bounds follow its error rates", () => {
  const hypotheses = { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.1 };
  const { verdict, lower, upper } = sprt([0, 0, 0, 0, 20], hypotheses);
  assert.deepEqual([verdict, lower.toFixed(2), upper.toFixed(2)], [null, "-2.25", "2.89"]);
});

for (const mode of ["ultimate", "gomoku"]) {
  test(`a sequential test of ${mode} stops once it is decided, on one process a side`, async () => {
    const starts = join(temporaryFolder(), "starts");
    const counted = (level) => `echo >>'${starts}'; ${engine(mode, level)}`;
    const report = await match(mode, counted(6), counted(1), "--sprt", "0,200", "--reuse");
    assert.deepEqual(report.engines.map(faults), [0, 0]);
    assert.equal(report.sprt.verdict, "passed");
    assert.ok(report.games > 2 && report.games < 60, `${report.games} games`);
    assert.equal(readFileSync(starts, "utf8"), "\n\n");
  });
}

test("--even leaves out the openings that the analysis finds lopsided", async () => {
  const lopsided = async (...flags) => {
    const log = join(temporaryFolder(), "log");
    const players = [engine("gomoku", 1), engine("gomoku", 1)];
    await match("gomoku", ...players, "--games", "8", "--reuse", "--log", log, ...flags);
    const openings = new Set(readFileSync(log, "utf8").match(/(?<=\t)(\w+ ){4}/g));
    assert.equal(openings.size, 4);
    return [...openings].filter((moves) => {
      const answer = execFileSync(NOUGHTS_BIN, ["analyse", "gomoku", moves, "--nodes", "500"]);
      return Math.abs(JSON.parse(answer).value) > 0.2;
    });
  };
  assert.notDeepEqual(await lopsided(), []);
  assert.deepEqual(await lopsided("--even", "500", "--judge", NOUGHTS_BIN), []);
});

test("an engine is told what is left of its clock, with the increment", async () => {
  const heard = join(temporaryFolder(), "heard");
  const listener = `while read -r line; do echo "$line" >>'${heard}'; echo "$line"; done`;
  const players = [`${listener} | ${engine("classic", 6)}`, engine("classic", 6)];
  await match("classic", ...players, "--games", "2", "--clock", "1000000+100000");
  const told = readFileSync(heard, "utf8").match(/(?<=time_left )\d+/g);
  const [, first, second] = told.map(Number);
  assert.equal(first, 1000000);
  assert.ok(second > 1000000 && second < 1100000, `${second} ms`);
});

test("an engine loses when its clock runs out", async () => {
  const slow = "echo OK; while read -r word _; do [ $word = DONE ] && sleep 0.1 && echo 7,7; done";
  const report = await match("gomoku", slow, slow, "--games", "2", "--clock", "1");
  assert.deepEqual([report.engines[0].timeouts, report.engines[1].timeouts], [1, 1]);
});
