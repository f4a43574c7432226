// What an operator sees: health, metrics, the log, and the API's own description.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { startGame, X_WINS } from "../support/games.js";
import { metric, scrape } from "../support/metrics.js";
import { assertDocumented, description } from "../support/openapi.js";
import { METRICS_TOKEN, serverForFile, startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";
import { findProgram } from "../support/system.js";

const server = await serverForFile();
const { api } = server;

test("a working server is healthy and ready", async () => {
  for (const path of ["/healthz", "/readyz"]) {
    assert.equal((await api.send("GET", path)).status, 200);
  }
});

describe("metrics", () => {
  test("pass promtool's checks", async () => {
    await (await startGame(server)).play(X_WINS);
    const input = await scrape(server);
    const check = spawnSync(findProgram("promtool"), ["check", "metrics"], { input });
    assert.equal(check.status, 0, String(check.stderr));
  });

  test("count what happens", async () => {
    const series = 'noughts_requests_total{method="GET",route="/api/games/{id}",status="404"}';
    await api.send("GET", "/api/games/none");
    const before = await metric(server, series);
    for (const path of ["/api/games/a", "/api/games/b", "/api/me"]) await api.send("GET", path);
    assert.equal(await metric(server, series), before + 2);
  });

  test("are for the bearer of the metrics token alone", async () => {
    const bearer = (token) => api.with({ authorization: `Bearer ${token}` });
    const near = [METRICS_TOKEN.slice(0, -1), `${METRICS_TOKEN}x`].map(bearer);
    for (const client of [api, await api.newPlayer(), ...near]) {
      await assertProblem(client.send("GET", "/metrics"), 401, "unauthorized");
    }
  });

  test("are for nobody when there is no such token", async (t) => {
    const env = { NOUGHTS_METRICS_TOKEN: undefined };
    const closed = await startServer({ database: server.database, env });
    t.after(() => closed.stop());
    for (const client of [closed.api, closed.api.with({ authorization: "Bearer " })]) {
      await assertProblem(client.send("GET", "/metrics"), 404, "not_found");
    }
  });
});

describe("the log", () => {
  /** The lines that `requests` add. */
  async function linesFrom(requests) {
    const mark = async (name) => {
      await api.send("GET", `/api/${name}`);
      const line = await server.logLine(new RegExp(name));
      return server.log.split("\n").indexOf(line);
    };
    const start = await mark(`start-${server.log.length}`);
    await requests();
    const end = await mark(`end-${server.log.length}`);
    return server.log.split("\n").slice(start + 1, end);
  }

  test("has one line a request, with the time, address, method, path and status", async () => {
    const table = await startGame(server);
    const lines = await linesFrom(() => table.attempt("o", "moves", { move: "a1" }));
    assert.equal(lines.length, 1);
    for (const part of [/^\d{4}-\S+Z /, /127\.0\.0\.1/, /POST/, /\/moves\b/, /\b409\b/]) {
      assert.match(lines[0], part);
    }
  });

  test("holds no token, password or code", async () => {
    const ada = await api.newPlayer({ name: "Logged" });
    const password = "a password to keep quiet";
    const secrets = [ada.token, password, METRICS_TOKEN];
    await linesFrom(async () => {
      const { code } = await ada.post("/api/me/transfers");
      secrets.push(code, (await api.post("/api/sessions", { code })).token);
      await ada.put("/api/me/password", { password });
      await api.send("POST", "/api/sessions", `name=Logged&password=${password}`);
      await api.send("GET", `/api/me?token=${ada.token}`);
      await api.with({ cookie: `noughts_token=${ada.token}` }).get("/api/me");
      const socket = await openSocket(api, (await startGame(server)).id);
      socket.send({ type: "auth", token: ada.token });
      await socket.close();
    });
    for (const secret of secrets) assert.ok(!server.log.includes(secret), secret);
  });

  test("cannot be given a false line or a terminal's escape", async () => {
    const lines = await linesFrom(() => api.send("GET", "/api/players/a%0Afalse%1B[2J\x9b"));
    assert.equal(lines.length, 1);
    assert.doesNotMatch(lines[0], /\p{Cc}/u);
  });
});

describe("openapi.json", () => {
  test("is served", async () => {
    assert.deepEqual(await api.get("/api/openapi.json"), description);
  });

  test("does not pass a reply that strays from it", async () => {
    const { path } = await startGame(server);
    const reply = await api.send("GET", path);
    for (const stray of [{ extra: 1 }, { ply: "0" }, { series: undefined }]) {
      const changed = { ...reply, body: { ...reply.body, ...stray } };
      assert.throws(() => assertDocumented("GET", path, changed), /breaks openapi.json/);
    }
    assert.throws(() => assertDocumented("GET", path, { ...reply, status: 202 }), /lacks/);
  });
});
