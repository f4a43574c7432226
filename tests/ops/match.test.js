// Published scores come from the match runner, so it is tested too.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { refereeFor } from "../bench/match/referee.js";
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
