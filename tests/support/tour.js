// A tour of the API, which calls every route with curl. What it records are the examples of
// /reference. After a change, `node tests/support/tour.js` writes them again.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { operations } from "./openapi.js";
import { METRICS_TOKEN, startServerQuickly } from "./server.js";
import { openSocket, openTopicSocket } from "./socket.js";
import { ROOT } from "./system.js";
import { STEPS } from "./tour-steps.js";
import { PATIENCE_MS } from "./wait.js";

const SHOWN_SITE = "https://noughts.example";
const SHOWN_ITEMS = 3;

/** It fails on a refusal, and tells which route it called. */
const CURL = `curl() { command curl --noproxy '*' --fail-with-body -w '%{stderr}%{method} %{url}' "$@"; }`;

async function runCommand(command, variables) {
  const options = { env: { PATH: process.env.PATH, ...variables }, timeout: PATIENCE_MS };
  const { stdout, stderr } = await promisify(execFile)(
    "bash",
    ["--norc", "-uc", `${CURL}; ${command}`],
    options,
  ).catch((error) => assert.fail(`${command}\n${error.stdout}${error.stderr}`));
  const [method, url] = stderr.split(" ");
  const { pathname } = new URL(url);
  const route = operations.find((it) => it.method === method && it.pattern.test(pathname));
  return { route, request: command, reply: stdout };
}

async function runSocket({ path, send }, server, { id }) {
  const socket = await (send ? openTopicSocket(server.api) : openSocket(server.api, id));
  if (send) socket.send(send);
  const reply = JSON.stringify(await socket.inbox.next());
  await socket.close();
  const url = `$site${path.replace("{id}", "$id")}`;
  const request = `# Open a WebSocket to ${url}${send ? `, and send:\n${JSON.stringify(send)}` : ""}`;
  return { route: operations.find((it) => it.path === path), request, reply };
}

/** Keeps the start of a long list of objects or of a long text, and hides tokens. */
function shorten(reply, site) {
  const text = reply.replaceAll(site, SHOWN_SITE).trim();
  if (!text.startsWith("{"))
    return text
      .split("\n")
      .slice(0, 16)
      .map((line) => line.slice(0, 160))
      .join("\n");
  return JSON.stringify(JSON.parse(text), (name, value) => {
    if (name === "token") return "TOKEN";
    return Array.isArray(value) && typeof value[0] === "object"
      ? value.slice(0, SHOWN_ITEMS)
      : value;
  });
}

/** Takes the tour on a new site. Returns the first `{request, reply}` of each route, by its id. */
export async function takeTour() {
  const server = await startServerQuickly({ env: { NOUGHTS_PUSH_HOSTS: "push.example" } });
  const variables = { site: server.url, metrics_token: METRICS_TOKEN };
  const examples = new Map();
  try {
    for (const [step, keep] of STEPS.map((it) => [it].flat())) {
      if (typeof step === "function") {
        await step(server, variables);
        continue;
      }
      const { route, request, reply } = step.path
        ? await runSocket(step, server, variables)
        : await runCommand(step, variables);
      if (keep) Object.assign(variables, keep(JSON.parse(reply)));
      if (!examples.has(route.operationId))
        examples.set(route.operationId, { request, reply: shorten(reply, server.url) });
    }
  } finally {
    await server.stop();
  }
  return examples;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const examples = Object.fromEntries(await takeTour());
  const text = JSON.stringify({ "x-examples": examples }, null, 2);
  writeFileSync(join(ROOT, "src/api/openapi/examples.json"), `${text}\n`);
}
