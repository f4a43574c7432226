#!/usr/bin/env node
// Analyses 7x6 positions of known value, and reports for each set how many are proven in time.
// Usage: node tests/bench/gravity.js SCORES.tsv [MS] [SET-PATTERN]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const program = process.env.NOUGHTS_BIN ?? "build/noughts";
const [file, ms = "1000", pattern = ""] = process.argv.slice(2);

function analyse(columns) {
  const moves = [...columns].map((digit) => "abcdefg"[digit - 1]);
  const started = performance.now();
  const reply = execFileSync(program, ["analyse", "gravity", moves.join(" "), "--ms", ms]);
  return { ...JSON.parse(reply), ms: performance.now() - started };
}

const sets = {};
for (const row of readFileSync(file, "utf8").trim().split(/\r?\n/).slice(1)) {
  const [columns, score, name] = row.split("\t");
  if (!new RegExp(pattern).test(name)) continue;
  const { proven, nodes, ms: taken } = analyse(columns);
  sets[name] ??= { positions: 0, proven: 0, wrong: 0, nodes: 0, most_nodes: 0, most_ms: 0 };
  const set = sets[name];
  set.positions++;
  set.nodes += nodes;
  set.most_nodes = Math.max(set.most_nodes, nodes);
  set.most_ms = Math.max(set.most_ms, Math.round(taken));
  if (proven) set[proven === ["loss", "draw", "win"][Math.sign(score) + 1] ? "proven" : "wrong"]++;
}
console.table(sets);
process.exitCode = Object.values(sets).some((set) => set.wrong > 0) ? 1 : 0;
