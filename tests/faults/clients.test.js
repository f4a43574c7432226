// Clients that are slow or silent, against short time limits, all waiting at once.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startGame } from "../support/games.js";
import { OPCODE, openConnection, openRawSocket, requestHead } from "../support/raw.js";
import { runNoughts, serverForFile } from "../support/server.js";
import { within } from "../support/wait.js";

const server = await serverForFile({ args: ["--keep-alive", "3"] });

test("the time limit is 25 s unless it is set", async () => {
  assert.match((await runNoughts(["serve", "--help"])).stdout, /--keep-alive[^-]*\b25\b/);
});

describe("with a time limit of 3 s", { concurrency: true }, () => {
  for (const [client, start] of [
    ["never speaks", null],
    ["drips its headers", "GET / HTTP/1.1\r\nX-Slow: "],
    ["drips its body", requestHead("POST", "/api/games", { "Content-Length": 1000 })],
  ]) {
    test(`a client that ${client} is cut off`, async (t) => {
      const socket = (await openConnection(server)).resume();
      if (start) {
        socket.write(start);
        const drip = setInterval(() => socket.write("a"), 200);
        t.after(() => clearInterval(drip));
      }
      await within(socket.ended, "the server to hang up");
    });
  }

  test("a long poll waits that long unless told otherwise, and is not cut off", async () => {
    const table = await startGame(server);
    const started = performance.now();
    assert.equal((await within(table.read("?turn=o"), "the poll", 20_000)).ply, 0);
    assert.ok(performance.now() - started > 2900);
  });

  test("an idle WebSocket is pinged", async () => {
    const raw = await openRawSocket(server, (await startGame(server)).id);
    await raw.payload(OPCODE.ping, 20_000);
    raw.socket.destroy();
  });
});
