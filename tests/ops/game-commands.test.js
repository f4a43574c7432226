// The commands that need no database: perft, analyse, bench, engine and puzzles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runNoughts } from "../support/server.js";
import { refuse, succeed } from "./support.js";

async function output(args, options) {
  const { status, stdout, stderr } = await runNoughts(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

test("perft prints one number, for moves in one word or many", async () => {
  assert.equal(await output(["perft", "classic", "9"]), "127872\n");
  assert.equal(await output(["perft", "META", "1", "b9 d9,c9", "g9", "a9"]), "70\n");
  assert.equal(await output(["perft", "gravity", "1", "d d d d d d", "--first", "o"]), "6\n");
});

test("analyse prints the JSON of the API", async () => {
  const reply = await output(["analyse", "classic", "a1 a2 b1 b2", "--nodes", "1000"]);
  const { nodes, ...analysis } = JSON.parse(reply);
  assert.deepEqual(analysis, { best: "c1", value: 1, proven: "win", line: ["c1"] });
  assert.ok(Number.isInteger(nodes));
});

test("analyse lists the best moves, the same on every run", async () => {
  const args = ["analyse", "ultimate", "e5", "--lines", "20", "--nodes", "20000"];
  const reply = await output(args);
  const { best, lines } = JSON.parse(reply);
  assert.deepEqual([lines.length, lines[0].move], [8, best]);
  assert.equal(await output(args), reply);
});

test("analyse fails on a game that is over", async () => {
  const { status, stderr } = await runNoughts(["analyse", "classic", "a1 a2 b1 b2 c1"]);
  assert.equal(status, 1);
  assert.match(stderr, /That game is over/);
});

test("bench plays uniformly random games, of which X wins 58.5% at 3x3", async () => {
  const figures = JSON.parse(await output(["bench", "classic", "--json"]));
  assert.deepEqual(Object.keys(figures), ["playouts_per_second", "x_share", "nodes_per_second"]);
  assert.ok(figures.playouts_per_second > 0 && figures.nodes_per_second > 0);
  assert.ok(Math.abs(figures.x_share - 0.585) < 0.05, `${figures.x_share}`);
});

test("engine speaks Gomocup's protocol, with either line ending, until END", async () => {
  const input = "START 3\r\nTURN 0,0\nEND\r\nABOUT\n";
  assert.equal(await output(["engine", "classic", "--nodes", "99999"], { input }), "OK\n1,1\n");
});

test("engine takes an overlong line as one line", async () => {
  const input = `${"x".repeat(5000)}\nRESTART`;
  assert.match(await output(["engine", "gomoku"], { input }), /^UNKNOWN .*\nOK\n$/);
});

test("engine speaks CodinGame's protocol, and fails on an illegal move", async () => {
  const input = "4 4\n1\n3 3\n8 8\n";
  const { status, stdout, stderr } = await runNoughts(["engine", "ultimate"], { input });
  assert.deepEqual([status, stdout], [1, "3 3\n"]);
  assert.match(stderr, /The opponent cannot play 8 8/);
});

test("puzzles prints a line for each puzzle, and the same ones for a seed", async () => {
  const args = ["puzzles", "ultimate", "--count", "3", "--seed", "7"];
  const lines = await output(args);
  assert.match(lines, /^([0-9a-z]{7}\t\d+\t[a-z_]+\t\d+\t[a-i1-9 ]+\n){3}$/);
  assert.equal(await output(args), lines);
});

for (const [args, sentence] of [
  [["perft", "chess", "1"], /"chess" is not a mode/],
  [["perft", "classic", "deep"], /Give the depth as a whole number/],
  [["perft", "classic", "1", "a1 a1"], /Move 2 \(a1\): a1 is already taken/],
  [["analyse", "classic", "d4"], /"d4" is not a cell/],
  [["analyse", "classic", "--first", "y"], /--first must be x or o/],
  [["puzzles", "classic"], /MODE must be ultimate, gomoku, gravity, renju or qubic/],
  [["engine", "gomoku", "--level", "7"], /from 1 to 6/],
]) {
  test(`noughts ${args.join(" ")} is a usage error`, async () => {
    const { status, stdout, stderr } = await runNoughts(args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, sentence);
  });
}

test("analyse takes the one-line notations, with or without their mode", async () => {
  const best = async (...words) =>
    JSON.parse(await succeed(["analyse", ...words, "--nodes", "2000"])).best;
  assert.equal(await best("121212"), "a4");
  assert.equal(await best("gravity", "ababab"), "a4");
  assert.equal(await best("a1o1b1o3c1o5d1o7"), "e1");
  assert.match(await best("55", "51"), /^[abc][789]$/);
  await refuse(["analyse", "renju", "h8i9h8"], 2, /Move 3 \(h8\)/);
});
