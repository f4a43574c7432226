// Nobody slows the rest: not a greedy caller, a crowd of bots, or whoever reads the log.
import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, startGame, X_WINS } from "../support/games.js";
import { metric, untilMetric } from "../support/metrics.js";
import { rawExchange, requestHead } from "../support/raw.js";
import { serverForFile } from "../support/server.js";
import { Inbox, together, until } from "../support/wait.js";
import { signUp } from "./crowd.js";

const server = await serverForFile({
  args: ["--search-threads", "1", "--trusted-proxy", "127.0.0.1"],
});

const SEARCHING = 'noughts_searches{pool="analysis"}';
const LONG_ANALYSIS = "/api/analysis?ms=5000";

const from = (address) => server.api.with({ "x-forwarded-for": address });

/** Keeps `count` long analyses in flight. `replies` gets each, and `leave` hangs up on them all. */
function hog(t, client, count) {
  const replies = new Inbox();
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  const lanes = together(count, async () => {
    try {
      for (let status = 200; status === 200; ) {
        const reply = await client.send("GET", LONG_ANALYSIS, undefined, leaving);
        replies.put(reply);
        ({ status } = reply);
      }
    } catch (error) {
      assert.equal(error.name, "AbortError");
    }
  });
  const leave = async () => {
    leaving.abort();
    await lanes;
    await untilMetric(server, SEARCHING, 0);
  };
  t.after(leave);
  return { replies, leave };
}

describe("a caller with three long analyses in flight", () => {
  for (const [where, makeOther] of Object.entries({
    "another address": () => from("192.0.2.2"),
    "the same address": () => from("192.0.2.1").newPlayer(),
  })) {
    test(`takes turns with a caller at ${where}`, async (t) => {
      const other = await makeOther();
      const { replies } = hog(t, from("192.0.2.1"), 3);
      await untilMetric(server, 'noughts_queue_length{queue="analysis"}', 2);
      for (let round = 0; round < 3; round++) await other.get("/api/analysis?ms=20");
      for (let round = 0; round < 3; round++) assert.match((await replies.next()).body.best, /\d/);
    });
  }
});

test("analyses stop when their caller hangs up", async (t) => {
  const answered = (status) =>
    metric(server, `noughts_requests_total{method="GET",route="/api/analysis",status="${status}"}`);
  await server.api.get("/api/analysis?ms=1");
  const before = await answered(200);
  const { leave } = hog(t, from("192.0.2.1"), 8);
  await untilMetric(server, 'noughts_queue_length{queue="analysis"}', 7);
  await leave();
  // Had they run their 5 s, all but two would have waited too long, and been refused.
  await until(async () => (await answered(200)) === before + 8, "all eight to be answered");
});

test("a deep analysis gives way to any other, even its own caller's, and says so", async () => {
  const deep = server.api.get("/api/analysis?deep=true&ms=30000&lines=3");
  await untilMetric(server, SEARCHING, 1);
  await server.api.get("/api/analysis?ms=20");
  const { interrupted, lines } = await deep;
  assert.deepEqual([interrupted, lines.length], [true, 3]);
  assertHas(await server.api.get("/api/analysis?deep=true&ms=20"), { interrupted: false });
});

test("a caller who floods the analysis queue gets 503, and all others go on", async (t) => {
  const table = await startGame(server, { opponent: "bot", level: 1 });
  const { replies } = hog(t, from("192.0.2.1"), 100);
  const refusal = await assertProblem(replies.next(), 503, "unavailable");
  assert.ok(Number(refusal.headers["retry-after"]) >= 1);

  await from("192.0.2.2").get("/api/analysis?ms=20");
  await (await startGame(server)).play(X_WINS);
  await table.play("a1");
  await table.until((game) => game.ply === 2);
});

test("a bot whose clock runs goes ahead of 200 that have no clock", async () => {
  const x = await signUp(server.api);
  const fields = { opponent: "bot", level: 6, mode: "ultimate" };
  // The bot is X, so the clocks start with our first move, and its clock runs first.
  const clock = { per_move: 30 };
  const timed = await startGame(server, { ...fields, mark: "o", rated: true, clock }, { x });
  const crowd = await together(200, () => startGame(server, fields, { x }));
  await timed.until((game) => game.ply === 1);

  await Promise.all(crowd.map((table) => table.play("e5")));
  await timed.play(timed.game.legal[0]);
  assertHas(await timed.until((game) => game.turn !== "x"), { ply: 3 });

  // Had it waited its turn, its move would have been stored after all of theirs.
  const overtaken = await server.sql(
    `SELECT FROM games WHERE id = ANY ($1)
     AND (cardinality(moves) = 1 OR since_at_ms > (SELECT since_at_ms FROM games WHERE id = $2))`,
    [crowd.map(({ id }) => id), timed.id],
  );
  assert.notEqual(overtaken.length, 0);
  await Promise.all(crowd.map((table) => table.attempt("x", "resign")));
});

test("while nothing reads the log the site goes on, and then says how much it dropped", async (t) => {
  const resume = server.pauseLog();
  t.after(resume);
  // Each line has about 250 bytes, so these overfill both the pipe and the server's buffer.
  const path = `/api/${"x".repeat(200)}`;
  const requests =
    requestHead("HEAD", path).repeat(999) + requestHead("HEAD", path, { Connection: "close" });
  await together(10, () => rawExchange(server, requests));
  await server.api.get("/healthz");
  await (await startGame(server)).play(X_WINS);

  resume();
  await server.logLine(/warning dropped \d+ lines/);
  await server.api.send("GET", "/after-the-pause");
  await server.logLine(/after-the-pause/);
});
