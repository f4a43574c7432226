// Runs test programs side by side, and counts their tests. scripts/test is its front end.
// Usage: node tests/run.js BUILD [TEST...]
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { runProgram } from "./support/program.js";

const TESTS = fileURLToPath(new URL(".", import.meta.url));

/** Only against a hang, since every wait within a file has a deadline of its own. */
const SCRIPT_TIMEOUT_MS = 600_000;

function unitPrograms(build) {
  const tests = JSON.parse(execFileSync("meson", ["introspect", "--tests", build]));
  return tests.map((test) => ({
    name: `unit/${test.name}`,
    command: test.cmd,
    cwd: test.workdir ?? build,
    env: { ...test.env, CMOCKA_MESSAGE_OUTPUT: "TAP" },
    timeoutMs: test.timeout * 1000,
  }));
}

function scriptPrograms(folder = "") {
  return readdirSync(join(TESTS, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : scriptPrograms(name);
    if (!name.endsWith(".test.js")) return [];
    return {
      name,
      command: [process.execPath, "--test-reporter=spec", join(TESTS, name)],
      cwd: join(TESTS, ".."),
      timeoutMs: SCRIPT_TIMEOUT_MS,
    };
  });
}

function select(programs, word) {
  const isPath = existsSync(word) && !relative(TESTS, word).startsWith("..");
  const wanted = isPath ? relative(TESTS, word) : word;
  const found = programs.filter(({ name }) => name === wanted || name.startsWith(`${wanted}/`));
  if (found.length === 0) {
    console.error(`There are no tests in ${word}; see scripts/test --help.`);
    process.exit(2);
  }
  return found;
}

function summary({ passed, failed, skipped }) {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
}

const [build, ...words] = process.argv.slice(2);
process.env.NOUGHTS_BIN = resolve(build, "noughts");
process.env.UBSAN_OPTIONS ??= "halt_on_error=1:print_stacktrace=1";

const programs = [...scriptPrograms(), ...unitPrograms(build)];
const waiting = words.length ? [...new Set(words.flatMap((w) => select(programs, w)))] : programs;
const total = { passed: 0, failed: 0, skipped: 0 };
const failures = [];

async function work() {
  while (waiting.length > 0) {
    const program = waiting.shift();
    const result = await runProgram(program);
    for (const kind of Object.keys(total)) total[kind] += result[kind];
    if (result.failed > 0) {
      failures.push(program.name);
      console.log(result.output);
    }
    const verdict = result.failed > 0 ? "FAIL" : "ok";
    const seconds = result.seconds.toFixed(1);
    console.log(`${verdict.padEnd(5)} ${program.name} (${summary(result)}, ${seconds} s)`);
  }
}

// One more than there are cores, since many tests spend their time waiting.
const jobs = Number(process.env.TEST_JOBS) || Math.min(availableParallelism() + 1, 4);
await Promise.all(Array.from({ length: jobs }, work));

if (failures.length > 0) console.log(`\nThere are failures in ${failures.join(", ")}.`);
if (total.skipped > 0) console.log(`${total.skipped} skipped`);
console.log(summary({ ...total, skipped: 0 }));
process.exitCode = total.failed > 0 ? 1 : 0;
