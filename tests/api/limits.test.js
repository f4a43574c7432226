// Rate limits, trusted proxies, and the limit on connections.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { lasting } from "../faults/time.js";
import { assertProblem } from "../support/client.js";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { untilPolling } from "../support/metrics.js";
import { openConnection, rawExchange, requestHead } from "../support/raw.js";
import { serverForFile, startServer } from "../support/server.js";
import { findProgram } from "../support/system.js";
import { together, until } from "../support/wait.js";

const server = await serverForFile({ rateLimit: true, args: ["--trusted-proxy", "127.0.0.0/8"] });

/** A visitor, as the trusted proxy reports it. The addresses are those kept for documentation. */
const from = (address) => ({ api: server.api.with({ "x-forwarded-for": address }) });

/** Repeats a request until it meets its limit. */
async function exhaust(send) {
  for (let round = 0; round < 500; round++) {
    const refusal = (await together(4, send)).find((reply) => reply.status === 429);
    if (!refusal) continue;
    await assertProblem(refusal, 429, "rate_limited");
    assert.match(refusal.headers["retry-after"], /^[1-9]\d*$/);
    return;
  }
  assert.fail("2000 requests met no limit.");
}

const signUp = ({ api }) => api.send("POST", "/api/players");

describe("rate limits", () => {
  test("are never met by a class of 30 behind one address", async () => {
    const school = from("192.0.2.1");
    const pupils = await together(30, (index) => school.api.newPlayer({ name: `Pupil ${index}` }));
    await together(30, async (index) => {
      const [x, o] = [pupils[index], pupils[(index + 1) % 30]];
      for (let round = 0; round < 3; round++) {
        const table = await startGame(school, {}, { x, o });
        await table.play(X_WINS);
        await table.act("x", "rematch");
        await table.act("o", "rematch");
      }
      for (let typo = 0; typo < 10; typo++) await school.api.get("/api/tournaments?code=BCDFGH");
      const { code } = await x.post("/api/me/transfers");
      await school.api.post("/api/sessions", { code });
      await school.api.post("/api/games", { opponent: "local" });
    });
    for (const pupil of [...pupils, ...pupils, ...pupils]) {
      await pupil.get("/api/analysis?mode=classic&moves=a1");
    }
  });

  test("stop one address from making players by any route, and nobody else", async () => {
    const flooder = from("192.0.2.2");
    const table = await startGame(flooder);
    await exhaust(() => signUp(flooder));
    const { path } = await openGame(from("192.0.2.3"));
    await exhaust(() => flooder.api.send("POST", `${path}/join`));

    assert.equal((await signUp(from("192.0.2.3"))).status, 201);
    assert.equal((await table.play(X_WINS)).status, "finished");
  });

  test("stop one address from guessing tournaments' codes", async () => {
    const { api } = from("192.0.2.40");
    await exhaust(() => api.send("GET", "/api/tournaments?code=BCDFGH"));
    assert.equal((await api.send("GET", "/api/tournaments")).status, 200);
  });

  test("stop one address from making games, by restarts too", async () => {
    const flooder = from("192.0.2.4");
    const table = await startGame(flooder, { opponent: "local" });
    await exhaust(() => table.x.send("POST", "/api/games"));
    await exhaust(() => table.attempt("x", "rematch"));
  });

  test("slow down guessing at sign-in", async () => {
    await exhaust(() => from("192.0.2.5").api.send("POST", "/api/sessions", { code: "guess" }));
  });

  test("cover analysis and reviews together", async () => {
    const { api } = from("192.0.2.6");
    // These leave 100 of the 3,000 units, and it is analyses that use those up.
    for (let round = 0; round < 145; round++)
      await together(4, () => api.send("POST", "/api/reviews", { moves: [] }));
    await exhaust(() => api.send("GET", "/api/analysis?mode=classic&moves=a1,b2,c3&ms=5000"));
  });

  test("charge an analysis only for the time that it gets", async () => {
    // Each is proven at once. At their full price, 20 and 120 would be all that an address may have.
    const { api } = from("192.0.2.60");
    const path = "/api/analysis?mode=classic&moves=a1,b2,c3";
    for (let round = 0; round < 30; round++) await api.get(`${path}&deep=true&ms=30000`);
    for (let round = 0; round < 40; round++) await together(4, () => api.get(`${path}&ms=5000`));
  });
});

describe("a forwarded address", () => {
  test("is the one that the trusted proxy added, not one that the visitor claimed", async () => {
    let claims = 0;
    await exhaust(() => signUp(from(`2001:db8:${(++claims).toString(16)}::1, 192.0.2.7`)));
  });

  test("shares its limit with the rest of an IPv6 network", async () => {
    let hosts = 0;
    await exhaust(() => signUp(from(`2001:db8::${(++hosts).toString(16)}`)));
  });

  test("counts for nothing without --trusted-proxy", async (t) => {
    const direct = await startServer({ database: server.database, rateLimit: true });
    t.after(() => direct.stop());
    let claims = 0;
    await exhaust(() => {
      const claim = { "x-forwarded-for": `2001:db8:${(++claims).toString(16)}::1` };
      return signUp({ api: direct.api.with(claim) });
    });
  });
});

test("a server out of file descriptors refuses, does not spin, and recovers", async (t) => {
  const launcher = [findProgram("prlimit"), "--nofile=256"];
  const small = await startServer({ database: server.database, launcher });
  t.after(() => small.stop());
  const cpuTicks = () => {
    const [user, system] = readFileSync(`/proc/${small.pid}/stat`, "utf8").split(" ").slice(13);
    return Number(user) + Number(system);
  };

  const table = await startGame(small);
  const held = small.api.get(`${table.path}?turn=o&wait=55`);
  await untilPolling(small, 1);
  const crowd = await together(400, () => openConnection(small));
  const refusal = await rawExchange(small, requestHead("GET", "/api/modes"));
  assert.match(refusal, /^HTTP\/1.1 503 .*Retry-After: \d.*"unavailable"/is);

  const [ticks, started] = [cpuTicks(), performance.now()];
  await lasting(1500);
  const busyMs = (cpuTicks() - ticks) * 10;
  assert.ok(busyMs < 100 + (performance.now() - started) / 4, `It was busy for ${busyMs} ms.`);

  // It still serves those that it has, so the poll hears of a move on another server.
  await table.x.at(server.url).post(`${table.path}/moves`, { move: "a1" });
  table.game = await held;

  for (const socket of crowd) socket.destroy();
  const fresh = requestHead("GET", "/readyz", { Connection: "close" });
  await until(async () => /^HTTP\/1.1 200/.test(await rawExchange(small, fresh)), "recovery");
  assert.equal((await table.play("a2 b2 a3 c3")).status, "finished");
});
