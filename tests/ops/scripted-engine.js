// A Gomocup engine that plays the first free cell, keeps a log, and fails on purpose.
// Usage: node scripted-engine.js LOG [FAULT]. It commits the fault on its second turn, or with
// "always", on every position that is not empty.
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [log, fault] = process.argv.slice(2);
const taken = new Set();
let size;

function move() {
  const isSecondTurn = readFileSync(log, "utf8").match(/^(TURN|BOARD)/gm)?.length === 2;
  if (fault === "always" && taken.size > 0) process.exit(1);
  if (isSecondTurn && fault === "crash") process.kill(process.pid, "SIGKILL");
  if (isSecondTurn && fault === "hang") return;
  if (isSecondTurn && fault === "illegal") return console.log([...taken][0]);

  const cells = Array.from(
    { length: size * size },
    (_, i) => `${i % size},${Math.floor(i / size)}`,
  );
  const cell = cells.find((cell) => !taken.has(cell));
  taken.add(cell);
  console.log(`MESSAGE 1,1 ${"is long ".repeat(999)}\r\n\r\n${cell}\r`);
}

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(log, `${line}\n`);
  const [word, rest] = line.split(" ");
  if (word === "START") {
    size = Number(rest);
    appendFileSync(log, `token ${process.env.NOUGHTS_TOKEN}\n`);
    console.log("OK");
  } else if (word === "END") process.exit(0);
  else if (word === "BOARD") taken.clear();
  else if (/^\d+,\d+,[12]$/.test(word)) taken.add(word.slice(0, -2));
  else if (word === "TURN") taken.add(rest);
  else if (!["INFO", "BEGIN", "DONE"].includes(word)) console.log(`UNKNOWN ${word}`);
  if (["BEGIN", "TURN", "DONE"].includes(word)) move();
}
