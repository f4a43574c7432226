#!/usr/bin/env node
// Analyses positions of known value, and reports for each set how many are proven in time.
// Usage: node tests/bench/proofs.js CASES.tsv MS [SET-PATTERN]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { NOUGHTS_BIN } from "../support/system.js";

const [file, ms, pattern = ""] = process.argv.slice(2);

/** The columns tell the kind of file: wins with their moves, empty grids, or scored 7x6 gravity. */
function caseOf(row) {
  const mode = row.width ? `grid-${row.width}x${row.height}-${row.connect}` : "ultimate";
  if (row.winning_moves) {
    const set = `win in ${row.plies_to_win}`;
    return { set, mode, moves: row.moves, truth: "win" };
  }
  if (row.value) return { set: mode, mode, moves: "", truth: row.value === "x" ? "win" : "draw" };
  const [columns, score, set] = Object.values(row);
  const moves = [...columns].map((digit) => "abcdefg"[digit - 1]).join(" ");
  return { set, mode: "gravity", moves, truth: ["loss", "draw", "win"][Math.sign(score) + 1] };
}

const [header, ...lines] = readFileSync(file, "utf8").trim().split(/\r?\n/);
const names = header.split("\t");
const cases = lines.map((line) =>
  caseOf(Object.fromEntries(line.split("\t").map((value, i) => [names[i], value]))),
);

const sets = {};
for (const { set: name, mode, moves, truth } of cases.filter(({ set }) => set.match(pattern))) {
  const started = performance.now();
  const { proven } = JSON.parse(execFileSync(NOUGHTS_BIN, ["analyse", mode, moves, "--ms", ms]));
  sets[name] ??= { positions: 0, proven: 0, wrong: 0, most_ms: 0 };
  const set = sets[name];
  set.positions++;
  set.most_ms = Math.max(set.most_ms, Math.round(performance.now() - started));
  if (proven) set[proven === truth ? "proven" : "wrong"]++;
}
console.table(sets);
process.exitCode = Object.values(sets).some((set) => set.wrong > 0) ? 1 : 0;
