// A game's WebSocket, through the `ws` package and as raw frames.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, seededPicker, startGame, X_WINS } from "../../support/games.js";
import { untilMetric } from "../../support/metrics.js";
import { frame, HANDSHAKE, OPCODE, openRawSocket } from "../../support/raw.js";
import { serverForFile } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";
import { together, until, within } from "../../support/wait.js";

const server = await serverForFile();
const { api } = server;

const atPly = (ply) => (game) => game.ply === ply;
const moveMessage = (move, ply) => JSON.stringify({ type: "move", move, ply });

async function assertRefused(socket, message, code, cause = /\w/) {
  socket.send(message);
  const error = await socket.next("error");
  assert.equal(error.code, code, error.detail);
  assert.match(error.detail, cause);
}

describe("watching", () => {
  test("the game comes at once, and again at every change", async () => {
    const table = await openGame(server);
    const socket = await openSocket(api, table.id);
    assert.deepEqual(await socket.game(), await table.read());
    table.o = await api.newPlayer();
    for (const change of [
      () => table.act("o", "join"),
      () => table.play("a1"),
      () => table.act("x", "takeback"),
      () => table.act("o", "takeback"),
      () => table.o.patch("/api/me", { name: "Watched" }),
      () => table.act("x", "abort"),
    ]) {
      await change();
      assert.deepEqual(await socket.game(), await table.read());
    }
    await socket.close();
  });

  test("players, their other tabs and spectators all follow a game, in order", async () => {
    const table = await startGame(server, { mode: "ultimate" });
    const clients = [table.x, table.o, table.x, ...Array(10).fill(api)];
    const sockets = await Promise.all(clients.map((client) => openSocket(client, table.id)));
    const pick = seededPicker(2);
    while (table.game.turn) await table.play(pick(table.game.legal));
    for (const socket of sockets) {
      assert.deepEqual(await socket.game((game) => game.status === "finished"), table.game);
      const versions = socket.inbox.all.map(({ game }) => game.version);
      assert.ok(versions.every((version, index) => index === 0 || version > versions[index - 1]));
      await socket.close();
    }
  });

  test("whoever reconnects sees the move that was missed", async () => {
    const table = await startGame(server);
    (await openSocket(table.o, table.id)).socket.terminate();
    await table.play("b2");
    const socket = await openSocket(table.o, table.id);
    assertHas(await socket.game(), { moves: ["b2"] });
    await socket.close();
  });

  test("a move that arrives with the handshake is not missed", async () => {
    await together(30, async () => {
      const table = await startGame(server);
      const [socket] = await Promise.all([openSocket(api, table.id), table.play("b2")]);
      await socket.game(atPly(1));
      await socket.close();
    });
  });

  test("sockets that vanish are forgotten", async () => {
    const table = await startGame(server);
    const sockets = await together(20, () => openSocket(table.x, table.id));
    await untilMetric(server, "noughts_websockets", 20);
    for (const socket of sockets) {
      socket.send(moveMessage("b2", 0));
      socket.socket.terminate();
    }
    await untilMetric(server, "noughts_websockets", 0);
  });
});

describe("playing", () => {
  test("a whole game can be played by header and by a first message", async () => {
    const table = await startGame(server);
    const sockets = [await openSocket(table.x, table.id), await openSocket(api, table.id)];
    sockets[1].send({ type: "auth", token: table.o.token });
    for (const [ply, move] of X_WINS.split(" ").entries()) {
      sockets[ply % 2].send(moveMessage(move, ply));
      await Promise.all(sockets.map((socket) => socket.game(atPly(ply + 1))));
    }
    assert.equal((await table.read()).result.winner, "x");
    assert.ok(sockets[1].inbox.all.every((message) => message.type === "game"));
    await Promise.all(sockets.map((socket) => socket.close()));
  });

  test("messages sent without waiting are taken in order", async () => {
    const table = await startGame(server, { opponent: "local" });
    const socket = await openSocket(api, table.id);
    socket.send({ type: "auth", token: table.x.token });
    for (const move of X_WINS.split(" ")) socket.send(moveMessage(move));
    assert.equal((await socket.game(atPly(5))).moves.join(" "), X_WINS);
    await socket.close();
  });

  test("a move that is sent again is applied once, and is no error", async () => {
    const table = await startGame(server, { opponent: "local" });
    const socket = await openSocket(table.x, table.id);
    for (const message of [moveMessage("a1", 0), moveMessage("a1", 0), moveMessage("b2", 1)]) {
      socket.send(message);
    }
    assertHas(await socket.game(atPly(2)), { moves: ["a1", "b2"] });
    assert.ok(socket.inbox.all.every((message) => message.type === "game"));
    await socket.close();
  });

  test("a refusal goes to its sender alone, and the socket stays open", async () => {
    const table = await startGame(server);
    await table.play("b2");
    const [x, o] = [await openSocket(table.x, table.id), await openSocket(table.o, table.id)];
    await assertRefused(o, moveMessage("b2"), "cell_taken", /b2/);
    await assertRefused(o, moveMessage("z9"), "bad_cell");
    await assertRefused(o, moveMessage("a1", 5), "stale_ply");
    for (const message of ["", "a1", "[]", "{}", '{"type": "dance"}', '{"type": "move"}']) {
      await assertRefused(o, message, "bad_request");
    }
    await assertRefused(o, '{"type": "move", "move": "a1\\u0000"}', "bad_request");
    await assertRefused(o, { type: "move", move: "a1", colour: 1 }, "bad_request", /colour/);
    o.send(moveMessage("a1", 1));
    await x.game(atPly(2));
    assert.ok(x.inbox.all.every((message) => message.type === "game"));
    await assertRefused(o, moveMessage("c1"), "not_your_turn");
    await Promise.all([x.close(), o.close()]);
  });

  test("a spectator cannot move, nor can a token in the URL", async () => {
    const table = await startGame(server);
    const socket = await openSocket(api, `${table.id}/ws?token=${table.x.token}&`);
    await assertRefused(socket, moveMessage("a1"), "unauthorized");
    await assertRefused(socket, { type: "auth", token: "wrong" }, "unauthorized");
    socket.send({ type: "auth", token: (await api.newPlayer()).token });
    await assertRefused(socket, moveMessage("a1"), "not_a_player");
    await socket.close();
  });

  test("a watcher who then takes the seat can move on the same socket", async () => {
    const table = await openGame(server, { first: "o" });
    table.o = await api.newPlayer();
    const socket = await openSocket(table.o, table.id);
    await table.act("o", "join");
    socket.send(moveMessage("b2"));
    await socket.game(atPly(1));
    await socket.close();
  });

  test("a ping message is answered", async () => {
    const socket = await openSocket(api, (await startGame(server)).id);
    // A server that has just stalled is not ready until its next heartbeat.
    const pongOnceReady = async () => {
      socket.send({ type: "ping" });
      const pong = await socket.next("pong");
      return pong.ready !== false && pong;
    };
    assert.deepEqual(await until(pongOnceReady, "the server to be ready"), { type: "pong" });
    await socket.close();
  });

  test("a message may be 64 KiB and no more", async () => {
    const socket = await openSocket(api, (await startGame(server)).id);
    socket.send('{"type": "ping"}'.padEnd(65_536));
    await socket.next("pong");
    await assertRefused(socket, '{"type": "ping"}'.padEnd(65_537), "too_large");
    assert.equal(await socket.closed(), 1009);
  });
});

describe("the handshake", () => {
  test("is refused for an unknown game, a wrong token, or a request that is none", async () => {
    const path = `${(await startGame(server)).path}/ws`;
    const attempt = (headers, target = path) =>
      api.with({ ...HANDSHAKE, ...headers }).send("GET", target);
    await assertProblem(attempt({}, "/api/games/nosuchgame00/ws"), 404, "not_found");
    await assertProblem(attempt({ authorization: "Bearer wrong" }), 401, "unauthorized");
    const old = await assertProblem(attempt({ "Sec-WebSocket-Version": "8" }), 400, "bad_request");
    assert.equal(old.headers["sec-websocket-version"], "13");
    await assertProblem(attempt({ "Sec-WebSocket-Key": "short" }), 400, "bad_request");
    await assertProblem(api.send("GET", path), 400, "bad_request", /WebSocket/);
  });

  test("is answered as RFC 6455's example is, and frames sent with it count", async () => {
    const table = await startGame(server);
    const early = frame(OPCODE.text, moveMessage("b2"));
    const raw = await openRawSocket(server, table.id, { token: table.x.token, early });
    await table.until(atPly(1));
    await raw.message();
    assert.match(raw.head, /^HTTP\/1.1 101 .*Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=\r\n/s);
    raw.socket.destroy();
  });
});

describe("frames", () => {
  async function connected(fields) {
    const table = await startGame(server, fields);
    const raw = await openRawSocket(server, table.id, { token: table.x.token });
    await raw.message();
    return { table, raw };
  }

  test("a message may come in fragments, a byte at a time, around a ping", async () => {
    const { raw } = await connected();
    const text = moveMessage("b2");
    const bytes = Buffer.concat([
      frame(OPCODE.text, text.slice(0, 9), { fin: false }),
      frame(OPCODE.ping, "hello"),
      frame(OPCODE.continuation, text.slice(9)),
    ]);
    for (const byte of bytes) await new Promise((sent) => raw.socket.write(Buffer.of(byte), sent));
    assert.equal(String(await raw.payload(OPCODE.pong)), "hello");
    assert.deepEqual((await raw.message()).game.moves, ["b2"]);
    raw.socket.destroy();
  });

  test("a close is answered, and the connection ends", async () => {
    const { raw } = await connected();
    raw.socket.write(frame(OPCODE.close, [0x03, 0xe8]));
    assert.equal(await raw.closeCode(), 1000);
    await within(raw.socket.ended, "the connection to end");
  });

  const unfinished = (opcode, size) => frame(opcode, " ".repeat(size), { fin: false });
  const terabyte = Buffer.of(0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5);
  for (const [fault, frames, code] of [
    ["an unmasked frame", [frame(OPCODE.text, "{}", { masked: false })], 1002],
    ["a reserved bit", [frame(OPCODE.text, "{}", { reserved: 4 })], 1002],
    ["an unknown opcode", [frame(3, "{}")], 1002],
    ["a continuation of nothing", [frame(OPCODE.continuation, "{}")], 1002],
    ["a message inside another", [unfinished(OPCODE.text, 1), frame(OPCODE.text, "{}")], 1002],
    ["a fragmented ping", [unfinished(OPCODE.ping, 1)], 1002],
    ["a ping over 125 bytes", [frame(OPCODE.ping, "a".repeat(126))], 1002],
    ["a close with a forbidden code", [frame(OPCODE.close, [0x03, 0xed])], 1002],
    ["a binary message", [frame(OPCODE.binary, "{}")], 1003],
    ["text that is not UTF-8", [frame(OPCODE.text, [0x22, 0xff, 0x22])], 1007],
    ["a frame that claims a terabyte", [terabyte], 1009],
    [
      "fragments that add up to too much",
      [unfinished(OPCODE.text, 40_000), unfinished(OPCODE.continuation, 40_000)],
      1009,
    ],
  ]) {
    test(`${fault} closes the socket with ${code}`, async () => {
      const { raw } = await connected();
      raw.socket.write(Buffer.concat(frames));
      assert.equal(await raw.closeCode(), code);
      raw.socket.destroy();
    });
  }

  test("a client that does not read is skipped to the newest game, and delays nobody", async () => {
    const { table, raw } = await connected({ mode: "grid-20x20-11", opponent: "local" });
    raw.socket.pause();
    // Several times what the kernel's buffers hold. Changes made at once would share a message.
    const changes = 500;
    for (let count = 0; count < changes; count++) {
      await table.x.patch(table.path, { labels: { x: `Label ${count}` } });
    }
    await table.play("a1");

    raw.socket.resume();
    while ((await raw.message()).game.ply === 0);
    assert.ok(raw.frames.all.length < changes, `${raw.frames.all.length} frames were queued`);
    raw.socket.destroy();
  });
});
