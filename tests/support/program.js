// Runs one test program, of cmocka's or of Node's, and counts its tests.
import { spawn } from "node:child_process";

/** Time for a program that was told to stop to end the servers that it started. */
const GRACE_MS = 5000;

function countNode(output) {
  const figure = (name) => {
    const lines = [...output.matchAll(new RegExp(`^ℹ ${name} (\\d+)$`, "gm"))];
    return Number(lines.at(-1)?.[1] ?? 0);
  };
  return {
    passed: figure("pass"),
    failed: figure("fail") + figure("cancelled"),
    skipped: figure("skipped") + figure("todo"),
  };
}

function countTap(output) {
  const lines = (pattern) => output.match(pattern)?.length ?? 0;
  const counts = {
    passed: lines(/^ok \d+ - /gm),
    failed: lines(/^not ok \d+ - /gm),
    skipped: lines(/^(not )?ok \d+ # SKIP/gm),
  };
  const planned = [...output.matchAll(/^1\.\.(\d+)$/gm)].reduce((sum, m) => sum + Number(m[1]), 0);
  counts.failed += Math.max(0, planned - counts.passed - counts.failed - counts.skipped);
  return counts;
}

function execute({ command: [program, ...args], cwd, env, timeoutMs }) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let fault = null;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const stop = setTimeout(() => {
    fault = "It ran out of time.";
    child.kill("SIGTERM");
  }, timeoutMs);
  const kill = setTimeout(() => {
    child.kill("SIGKILL");
    // Its own children may hold these open.
    child.stdout.destroy();
    child.stderr.destroy();
  }, timeoutMs + GRACE_MS);

  return new Promise((resolve) => {
    child.on("error", (error) => {
      fault = error.message;
    });
    child.on("close", (status, signal) => {
      clearTimeout(stop);
      clearTimeout(kill);
      if (status !== 0) fault ??= `It ended with ${signal ?? status}.`;
      resolve({ output, fault });
    });
  });
}

/**
 * Returns `{passed, failed, skipped, output, seconds}`. A program that crashes, runs out of time or
 * reports no test has at least one failure.
 */
export async function runProgram(program) {
  const started = performance.now();
  const { output, fault } = await execute(program);
  const counts = /^ℹ tests \d+$/m.test(output) ? countNode(output) : countTap(output);
  const isSilent = counts.passed + counts.failed + counts.skipped === 0;
  const problem = fault ?? (isSilent ? "It ran no test." : null);
  return {
    ...counts,
    failed: Math.max(counts.failed, problem ? 1 : 0),
    output: `${output}${problem ?? ""}`,
    seconds: (performance.now() - started) / 1000,
  };
}
