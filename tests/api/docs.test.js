// The manual's examples, run as they are printed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { description } from "../support/openapi.js";
import { serverForFile } from "../support/server.js";
import { ROOT, temporaryFolder } from "../support/system.js";
import { PATIENCE_MS, together } from "../support/wait.js";

const server = await serverForFile();

const page = (path) => readFileSync(join(ROOT, path), "utf8");
const blocksOf = (path, language) =>
  [...page(path).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((m) => m[1]);

async function run(program, args) {
  const options = { timeout: PATIENCE_MS, cwd: temporaryFolder() };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** Runs a shell example against the test's server, in place of the usual address. */
function runShell(script) {
  const local = script.replaceAll(/(http:\/\/)?localhost:8080/g, server.url);
  return run("bash", ["-euo", "pipefail", "-c", local]);
}

test("the README's game and the reference's first game can be run again and again", async () => {
  const readme = blocksOf("README.md", "sh").find((block) => block.includes("curl"));
  const [, reference] = /<pre[^>]*>(.*?)<\/pre>/s.exec(await server.api.get("/reference"));
  for (const script of [readme, reference, readme, reference]) {
    assert.match(await runShell(script), /^X \(.+\) wins\./m);
  }
});

// It follows the README's on the same site, as a reader's would.
test("the API's examples print what their comments say", async () => {
  const script = blocksOf("docs/api.md", "sh").join("");
  const promised = [...script.matchAll(/^# (.*\n)/gm)].map((match) => match[1]);
  assert.ok(promised.length > 0);
  assert.equal(await runShell(script), promised.join(""));
});

test("the API's manual lists every error code", () => {
  const manual = page("docs/api.md");
  for (const code of description.components.schemas.Code.enum) {
    assert.ok(manual.includes(`\`${code}\``), code);
  }
});

test("two copies of the example bot find each other, and play to the end", async () => {
  const bot = join(temporaryFolder(), "bot.mjs");
  writeFileSync(bot, blocksOf("docs/bots.md", "js")[0]);
  const [first, second] = await together(2, () =>
    run(process.execPath, [bot, server.url, "classic"]),
  );
  assert.equal(first, second);
  const { status, players } = await server.api.get(`/api/games/${/\/g\/(\S+)/.exec(first)[1]}`);
  assert.deepEqual([status, players.x.bot, players.o.bot], ["finished", true, true]);
});
