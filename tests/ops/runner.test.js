// A green run must mean something, so the counting of tests is itself tested.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runProgram } from "../support/program.js";

const node = (code) => [
  ...[process.execPath, "--test-reporter=spec", "-e"],
  `const { test } = require("node:test"); ${code}`,
];
const shell = (code) => ["sh", "-c", code];

const CASES = [
  ["passes and failures of Node's", node("test(() => {}); test(() => { throw 1; });"), 1, 1],
  ["passes and failures of cmocka's", shell("printf '1..2\nok 1 - a\nnot ok 2 - b\n'"), 1, 1],
  ["a crash after the last test", shell("printf '1..1\nok 1 - a\n'; kill -ABRT $$"), 1, 1],
  ["tests that were planned and never ran", shell("printf '1..3\nok 1 - a\n'"), 1, 2],
  ["a program that reports no test", shell("true"), 0, 1],
  ["a program that is not there", ["/nonexistent"], 0, 1],
  ["a program that runs out of time", shell("exec sleep 60"), 0, 1, 50],
  ["a clean run", shell("printf '1..1\nok 1 - a\n'"), 1, 0],
];

for (const [what, command, passed, failed, timeoutMs = 30_000] of CASES) {
  test(`the runner counts ${what}`, async () => {
    const env = { NODE_TEST_CONTEXT: undefined };
    const result = await runProgram({ command, env, timeoutMs });
    assert.deepEqual([result.passed, result.failed], [passed, failed], result.output);
  });
}
