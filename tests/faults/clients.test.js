// Clients that are slow or silent, against the program's real time limits, all waiting at once.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startGame } from "../support/games.js";
import { OPCODE, openConnection, openRawSocket, requestHead } from "../support/raw.js";
import { serverForFile } from "../support/server.js";
import { within } from "../support/wait.js";

const server = await serverForFile();

describe("with the real time limits", { concurrency: true }, () => {
  for (const [client, start] of [
    ["never speaks", null],
    ["drips its headers", "GET / HTTP/1.1\r\nX-Slow: "],
    ["drips its body", requestHead("POST", "/api/games", { "Content-Length": 1000 })],
  ]) {
    test(`a client that ${client} is cut off`, async (t) => {
      const socket = (await openConnection(server)).resume();
      if (start) {
        socket.write(start);
        const drip = setInterval(() => socket.write("a"), 1000);
        t.after(() => clearInterval(drip));
      }
      await within(socket.ended, "the server to hang up");
    });
  }

  test("a long poll waits 25 s unless told otherwise, and is not cut off", async () => {
    const table = await startGame(server);
    const started = performance.now();
    assert.equal((await table.read("?turn=o")).ply, 0);
    assert.ok(performance.now() - started > 24_900);
  });

  test("an idle WebSocket is pinged", async () => {
    const raw = await openRawSocket(server, (await startGame(server)).id);
    await raw.payload(OPCODE.ping, 45_000);
    raw.socket.destroy();
  });
});
