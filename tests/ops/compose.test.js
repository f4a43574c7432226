// What docker/compose.yaml promises, checked without Docker.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serverForFile } from "../support/server.js";
import { readProjectFile } from "./support.js";

const compose = readProjectFile("docker/compose.yaml");

test("an existing site's volume keeps its name, which is PROJECT_database", () => {
  assert.doesNotMatch(compose, /^\s*name:/m);
  assert.match(compose, /^volumes:\n {2}database:\n$/m);
});

test("the gateway is trusted only while the port is published on loopback alone", async () => {
  const [, proxies] = /NOUGHTS_TRUSTED_PROXY: (gateway,)\$\{/.exec(compose);
  assert.match(compose, /ports:\n\s+- "127\.0\.0\.1:8080:8080"\n\s+\w/);

  const server = await serverForFile({ env: { NOUGHTS_TRUSTED_PROXY: proxies } });
  const headers = { "X-Forwarded-For": "192.0.2.77" };
  await fetch(`${server.url}/api/modes`, { headers });
  assert.match(await server.logLine(/\/api\/modes/), /127\.0\.0\.1/);
});
