// What the tests of the command line share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runNoughts } from "../support/server.js";
import { ROOT, temporaryFolder } from "../support/system.js";

export const readProjectFile = (path) => readFileSync(join(ROOT, path), "utf8");

/** A path at which nothing is yet. */
export const newPath = (name = "data") => join(temporaryFolder(), name);

/** Runs the program, which must succeed, and returns its output. */
export async function succeed(args, options) {
  const { status, stdout, stderr } = await runNoughts(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Runs the program, which must exit with `status` and one sentence, and returns that. */
export async function refuse(args, status, sentence, options) {
  const result = await runNoughts(args, options);
  assert.equal(result.status, status, result.stderr);
  assert.match(result.stderr, /^noughts: [^\n]+\.\n$/);
  assert.match(result.stderr, sentence);
  assert.equal(result.stdout, "");
  return result.stderr;
}
