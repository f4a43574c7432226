// What every route does with a bad request: a problem that names the cause, and no change.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, Client } from "../support/client.js";
import { startGame } from "../support/games.js";
import { operations } from "../support/openapi.js";
import { rawExchange, requestHead } from "../support/raw.js";
import { serverForFile } from "../support/server.js";

const server = await serverForFile();
const { api } = server;

const MAX_BODY = 64 * 1024;

const latin1 = (text) => Buffer.from(text, "latin1");

describe("a body", () => {
  test("is JSON whatever its Content-Type says", async () => {
    for (const type of ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"]) {
      const game = await api.with({ "content-type": type }).post("/api/games", { mode: "qubic" });
      assert.equal(game.mode, "qubic");
    }
  });

  test("may come in chunks", async () => {
    const head = { "Transfer-Encoding": "chunked", Connection: "close" };
    const chunks = '8\r\n{"mode":\r\n8\r\n"qubic"}\r\n0\r\n\r\n';
    const reply = await rawExchange(server, requestHead("POST", "/api/games", head) + chunks);
    assert.match(reply, /^HTTP\/1.1 201 .*"mode":\s*"qubic"/s);
  });

  test("may hold escapes, and any white space", async () => {
    const text = ' {\r\n\t"n\\u0061me": "\\ud83d\\ude00 \\"\\\\u0000" }\n';
    assert.equal((await api.post("/api/players", text)).player.name, '😀 "\\u0000');
  });

  test("that is a form is refused with the JSON that was meant", async () => {
    const table = await startGame(server);
    const refuse = (form, meant) =>
      assertProblem(table.attempt("x", "moves", form), 400, "bad_request", meant);
    await refuse("move=e5", /\{"move": ?"e5"\}/);
    await refuse("move=e5&ply=0", /\{"move": ?"e5", ?"ply": ?0\}/);
  });

  for (const [fault, body, cause] of [
    ["is cut short", '{"move": "a1"', /JSON/],
    ["has junk after it", '{"move": "a1"} x', /JSON/],
    ["has a second object after it", '{"move": "a1"}{}', /JSON/],
    ["has junk after a NUL", '{"move": "a1"}\0x'],
    ["has a trailing comma", '{"move": "a1",}', /JSON/],
    ["has single quotes", "{'move': 'a1'}", /JSON/],
    ["is an array", '["a1"]', /object/],
    ["is a string", '"a1"', /object/],
    ["is null", "null", /object/],
    ["is nested without end", `{"move": ${"[".repeat(30_000)}`],
    ["is not UTF-8", latin1('{"move": "a1\xff"}'), /UTF-8/],
    ["has overlong UTF-8", latin1('{"move": "a1\xc0\xa0"}'), /UTF-8/],
    ["has a raw line break in a string", '{"move": "a1\n"}'],
    ["has a control byte between tokens", '{\x01"move": "a1"}'],
    ["has an escaped NUL", '{"move": "a1\\u0000x"}'],
    ["has an escaped NUL in a key", '{"move\\u0000x": "a1"}'],
    ["has a broken escape", '{"move": "a1\\uZZZZ"}'],
    ["has half a surrogate pair", '{"move": "a1\\ud83d"}'],
    ["lacks a field", "{}", /move/],
    ["has an unknown field", '{"move": "a1", "colour": "red"}', /colour/],
    ["has a field in capitals", '{"MOVE": "a1"}', /MOVE/],
    ["has a field twice", '{"move": "a1", "move": "b2"}', /move/],
    ["has a number for a string", '{"move": 5}', /move/],
    ["has null for a needed field", '{"move": null}', /move/],
    ["has a string for a number", '{"move": "a1", "ply": "0"}', /ply/],
    ["has a fraction for an integer", '{"move": "a1", "ply": 0.5}', /ply/],
    ["has a negative count", '{"move": "a1", "ply": -1}', /ply/],
    ["has a number that wraps round", '{"move": "a1", "ply": 4294967296}', /ply/],
    ["has an infinite number", '{"move": "a1", "ply": 1e999}', /ply/],
  ]) {
    test(`that ${fault} is refused`, async () => {
      const table = await startGame(server, { opponent: "local" });
      await assertProblem(table.attempt("x", "moves", body), 400, "bad_request", cause);
      assert.equal((await table.read()).ply, 0);
    });
  }

  test("with an unknown field is refused by every route that takes JSON", async () => {
    const table = await startGame(server, { opponent: "local" });
    const writes = operations.filter((o) => o.method !== "GET" && o.path !== "/api/records");
    for (const { method, path } of writes) {
      const reply = table.x.send(method, path.replace("{id}", table.id), { colour: "red" });
      await assertProblem(reply, 400, "bad_request", /colour/);
    }
    assert.equal((await table.read()).version, table.game.version);
  });

  test("with a new game's field out of range names the field", async () => {
    for (const [fields, cause] of [
      [{ mode: 3 }, /mode/],
      [{ opponent: "martian" }, /opponent/],
      [{ mark: "z" }, /mark/],
      [{ first: "random" }, /first/],
      [{ rated: "yes" }, /rated/],
      [{ name: 7 }, /name/],
      [{ opponent: "bot", level: 0 }, /level/],
      [{ opponent: "bot", level: 7 }, /level/],
      [{ opponent: "local", labels: { z: "Zed" } }, /z/],
      [{ clock: 60 }, /clock/],
      [{ clock: {} }, /clock/],
      [{ clock: { per_move: 0 } }, /per_move/],
      [{ clock: { per_move: 1.5 } }, /per_move/],
      [{ clock: { per_move: 14 * 86_400 + 1 } }, /per_move/],
      [{ clock: { initial: 60, increment: -1 } }, /increment/],
      [{ clock: { increment: 5 } }, /initial/],
      [{ clock: { per_move: 5, initial: 60 } }, /per_move/],
      [{ clock: { per_move: 5, delay: 1 } }, /delay/],
      ['{"clock": {"per_move": 5, "per_move": 6}}', /per_move/],
    ]) {
      await assertProblem(api.send("POST", "/api/games", fields), 400, "bad_request", cause);
    }
  });

  test("may be 64 KiB and no more", async () => {
    await api.post("/api/games", "{}".padEnd(MAX_BODY));
    for (const size of [MAX_BODY + 1, 4 * MAX_BODY]) {
      await assertProblem(api.send("POST", "/api/games", "{}".padEnd(size)), 413, "too_large");
    }
  });

  test("is held to that limit when it comes in chunks", async () => {
    const head = { "Transfer-Encoding": "chunked", Connection: "close" };
    const chunks = `${`1000\r\n${" ".repeat(4096)}\r\n`.repeat(17)}0\r\n\r\n`;
    const reply = await rawExchange(server, requestHead("POST", "/api/games", head) + chunks);
    assert.match(reply, /^HTTP\/1.1 413 .*too_large/s);
  });

  test("that is announced as huge is refused before it is sent", async () => {
    const head = { "Content-Length": 10 ** 10, Expect: "100-continue" };
    const reply = await rawExchange(server, requestHead("POST", "/api/games", head));
    assert.match(reply, /^HTTP\/1.1 413 .*too_large/s);
  });

  test("is quoted in a problem as valid text, however long it is", async () => {
    for (const padding of ["", "a", "aa", "aaa"]) {
      const reply = await api.send("POST", "/api/games", { [padding + "😀".repeat(500)]: 1 });
      await assertProblem(reply, 400, "bad_request");
      new TextDecoder("utf-8", { fatal: true }).decode(reply.bytes);
    }
  });
});

describe("a path", () => {
  test("that is unknown is not found", async () => {
    for (const path of ["/api/nothing", "/api/games/nosuchgame00", "/api/games/x/y/z", "/api/"]) {
      await assertProblem(api.send("GET", path), 404, "not_found");
    }
    await assertProblem(api.send("GET", `/api/games/${"a".repeat(2000)}`), 404, "not_found");
  });

  test("is not cut short at a NUL, nor split at an escaped slash", async () => {
    const { id } = await startGame(server);
    for (const path of [
      "/api/modes%00x",
      "/api%2Fmodes",
      `/api/games/${id}%00x`,
      `/api/games/${id}%2Frecord`,
      `/api/games/${id}x`,
      "/api/games/%ff",
      "/api/games/%",
      "/api/players/%27%3B--",
    ]) {
      assert.ok([400, 404].includes((await api.send("GET", path)).status), path);
    }
  });

  test("with a NUL or bad UTF-8 in its query is refused", async () => {
    for (const query of ["mode=classic%00x", "mode=classic&moves=a1%00b2", "mode=%ff"]) {
      await assertProblem(api.send("GET", `/api/position?${query}`), 400, "bad_request");
    }
  });

  test("with an unknown format is refused before anything is done", async () => {
    const table = await startGame(server);
    const reply = table.attempt("x", "moves?format=xml", { move: "a1" });
    await assertProblem(reply, 400, "bad_request", /format/);
    assert.equal((await table.read()).ply, 0);
  });
});

describe("a method", () => {
  test("that a route lacks is refused with those that it has", async () => {
    const { path } = await startGame(server);
    for (const [method, target, allowed] of [
      ["GET", `${path}/moves`, ["POST"]],
      ["PUT", `${path}/draw`, ["DELETE", "POST"]],
      ["DELETE", path, ["GET", "PATCH"]],
      ["POST", "/api/modes", ["GET"]],
    ]) {
      const { headers } = await assertProblem(api.send(method, target), 405, "method_not_allowed");
      const named = headers.allow.split(/, */).filter((name) => !/HEAD|OPTIONS/.test(name));
      assert.deepEqual(named.sort(), allowed);
    }
  });

  test("HEAD gives GET's headers and no body", async () => {
    for (const path of ["/", "/healthz", "/api/modes", (await startGame(server)).path]) {
      const [get, head] = [await api.send("GET", path), await api.send("HEAD", path)];
      assert.deepEqual([head.status, head.text], [200, ""]);
      for (const name of ["content-type", "content-length", "etag"]) {
        assert.equal(head.headers[name], get.headers[name]);
      }
    }
  });
});

test("a parameter that is given twice is refused by name, but not on a page", async () => {
  const twice = "?mode=classic&moves=a1&moves=b2";
  await assertProblem(api.send("GET", `/api/position${twice}`), 400, "bad_request", /"moves"/);
  assert.equal((await api.send("GET", `/analysis${twice}`)).status, 200);
});

describe("a token", () => {
  test("that is wrong never turns into a new guest", async () => {
    const { token } = await api.newPlayer();
    const { path } = await startGame(server);
    for (const wrong of ["wrong", token.slice(0, -1), `${token}a`, "a".repeat(1000)]) {
      for (const target of ["/api/players", "/api/games", `${path}/join`]) {
        const reply = new Client(server.url, { token: wrong }).send("POST", target);
        const { headers } = await assertProblem(reply, 401, "unauthorized");
        assert.match(headers["www-authenticate"], /^Bearer/);
      }
    }
    const empty = api.with({ authorization: "Bearer" }).send("POST", "/api/games");
    await assertProblem(empty, 401, "unauthorized");
  });

  test("counts in a header, whatever the case of Bearer, and never in a URL", async () => {
    const { token, player } = await api.newPlayer();
    assert.deepEqual(await api.with({ authorization: `bearer ${token}` }).get("/api/me"), player);
    assert.notEqual((await api.send("GET", `/api/me?token=${token}`)).status, 200);
  });
});

describe("a connection", () => {
  test("is kept for the next request, after an error too", async () => {
    const reply = await rawExchange(
      server,
      requestHead("GET", "/api/nothing") +
        `${requestHead("POST", "/api/games", { "Content-Length": 1 })}{` +
        requestHead("GET", "/api/lobby") +
        requestHead("GET", "/healthz", { Connection: "close" }),
    );
    const statuses = [...reply.matchAll(/HTTP\/1.1 (\d+)/g)].map((match) => match[1]);
    assert.deepEqual(statuses, ["404", "400", "200", "200"]);
  });

  test("may carry other programs' large cookies, but not endless headers", async () => {
    await api.with({ cookie: `other=${"a".repeat(4500)}` }).get("/api/modes");
    const head = requestHead("GET", "/api/modes", { "X-Padding": "a".repeat(MAX_BODY) });
    assert.match(await rawExchange(server, head), /^HTTP\/1.1 (413|431) |^$/);
  });

  test("that speaks no HTTP is closed, and the server goes on", async () => {
    for (const bytes of [latin1("\x16\x03\x01\x02\x00\r\n\r\n"), "GET\r\n\r\n"]) {
      assert.doesNotMatch(await rawExchange(server, bytes), /^HTTP\/1.. 2/);
    }
    await api.get("/readyz");
  });

  test("with no Host, or one that is not a host, still gets a usable URL or a refusal", async () => {
    const { path } = await startGame(server);
    for (const host of ["", 'Host: a"><b\r\n', `Host: ${"a".repeat(1000)}\r\n`]) {
      const reply = await rawExchange(server, `GET ${path} HTTP/1.0\r\n${host}\r\n`);
      assert.match(reply, /^HTTP\/1.. 400 |"url":\s*"http:\/\/[\w.:]{1,260}\/g\/[\w-]+"/);
    }
  });
});
