// Topics: /api/ws, the inbox and the lobby. Changes are made at one server and watched at another.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, startGame, X_WINS } from "../../support/games.js";
import { untilPolling } from "../../support/metrics.js";
import { connect } from "../../support/postgres.js";
import { serverForFile } from "../../support/server.js";
import { openTopicSocket } from "../../support/socket.js";
import { together, within } from "../../support/wait.js";

const server = await serverForFile();
const twin = await serverForFile({ database: server.database });
const { api } = server;

const ids = (games) => games.map((game) => game.id);
const topicOf = (table) => `game:${table.id}`;
const seek = (mode, client) => openGame(server, { opponent: "anyone", mode }, client);

async function assertRefused(socket, message, fields) {
  socket.send(message);
  assertHas(await socket.next("error"), fields);
}

/** Returns once the server has dealt with all that was sent before. */
async function roundTrip(socket) {
  socket.send({ type: "ping" });
  await socket.next("pong");
}

for (const [where, watched] of [
  ["the same server", server],
  ["another server", twin],
]) {
  describe(`at ${where}`, () => {
    test("one socket follows several games, the lobby and the inbox", async () => {
      const ada = await api.newPlayer();
      const tables = await together(3, () => startGame(server, {}, { o: ada }));
      const socket = await openTopicSocket(ada.at(watched.url));
      for (const table of tables) {
        assertHas(await socket.subscribe(topicOf(table)), { id: table.id, ply: 0 });
      }
      assert.equal((await socket.subscribe("lobby")).tag, (await api.get("/api/lobby")).tag);
      assertHas(await socket.subscribe("inbox"), { player: ada.player, open: 3, your_turn: [] });

      await tables[0].play("b2");
      const inbox = await socket.state("inbox", (now) => now.your_turn.length === 1);
      assert.deepEqual(inbox, await ada.at(watched.url).get("/api/me/inbox"));
      await tables[1].play("a1");
      assertHas(await socket.state(topicOf(tables[1])), { moves: ["a1"] });

      const waiting = await seek("qubic");
      await socket.state("lobby", (lobby) => ids(lobby.games).includes(waiting.id));
      await waiting.act("x", "abort");
      await socket.state("lobby", (lobby) => !ids(lobby.games).includes(waiting.id));
      await socket.close();
    });

    test("a long poll of the inbox wakes for all that needs its player", async () => {
      const table = await openGame(server, { first: "o" });
      const host = table.x.at(watched.url);
      table.o = await api.newPlayer();
      let inbox = await host.get("/api/me/inbox");
      for (const [change, list] of [
        [() => table.act("o", "join"), "others"],
        [() => table.play("a1"), "your_turn"],
        [() => table.act("o", "abort"), null],
        [() => table.act("o", "rematch"), "rematch_offers"],
        [() => table.act("x", "rematch"), "your_turn"],
      ]) {
        const waiting = within(host.get(`/api/me/inbox?after=${inbox.tag}&wait=55`), "the inbox");
        await untilPolling(watched, 1);
        const game = await change();
        inbox = await waiting;
        for (const name of ["your_turn", "challenges", "rematch_offers", "others"]) {
          assert.deepEqual(ids(inbox[name]), name === list ? [game.rematch ?? game.id] : [], name);
        }
      }
    });

    test("a socket hears at once of its player's new name, and of its token's end", async () => {
      const ada = await api.newPlayer();
      const socket = await openTopicSocket(ada.at(watched.url));
      await socket.subscribe("inbox");
      const renamed = await ada.patch("/api/me", { name: `Ada ${watched.port}` });
      assert.deepEqual((await socket.state("inbox")).player, renamed);
      await ada.delete("/api/sessions/current");
      assertHas(await socket.next("error"), { code: "unauthorized" });
      assert.equal(await socket.closed(), 1008);
    });
  });
}

describe("a socket", () => {
  test("plays in the game that a move names, whether it follows that game or not", async () => {
    const ada = await api.newPlayer();
    const [followed, other] = await together(2, () => startGame(server, {}, { x: ada }));
    const socket = await openTopicSocket(ada);
    await socket.subscribe(topicOf(followed));
    for (const table of [followed, other, followed, other]) {
      socket.send({ type: "move", game: table.id, move: "b2", ply: 0, player: ada.player.id });
      assertHas(await socket.state(topicOf(table)), { moves: ["b2"] });
    }

    const move = { type: "move", game: other.id, move: "a1" };
    const about = { topic: topicOf(other), request: "move" };
    await assertRefused(socket, move, { code: "not_your_turn", ...about });
    await assertRefused(socket, { ...move, player: "1" }, { code: "wrong_player", ...about });
    await assertRefused(socket, { ...move, player: "me" }, { code: "bad_request", ...about });
    await assertRefused(socket, { ...move, game: undefined }, { code: "bad_request" });
    await assertRefused(socket, { ...move, game: "nosuchgame00" }, { code: "not_found" });
    await socket.close();
  });

  test("is refused a topic by name, and stays open", async () => {
    const socket = await openTopicSocket(api);
    for (const [topic, code] of [
      ["game:nosuchgame00", "not_found"],
      ["game:", "not_found"],
      ['game:"}', "not_found"],
      [`game:${"a".repeat(100)}`, "not_found"],
      ["inbox", "unauthorized"],
      ["inbox:1", "bad_request"],
      ["lobby:", "bad_request"],
      ["game", "bad_request"],
      ["", "bad_request"],
    ]) {
      await assertRefused(socket, { type: "subscribe", topic }, { code, topic });
    }
    await assertRefused(socket, { type: "subscribe" }, { code: "bad_request" });
    await socket.subscribe("lobby");
    await socket.close();
  });

  test("hears nothing more of a topic that it has left", async () => {
    const [left, kept] = await together(2, () => startGame(server));
    const socket = await openTopicSocket(api);
    for (const table of [left, left, kept]) await socket.subscribe(topicOf(table));
    socket.send({ type: "unsubscribe", topic: topicOf(left) });
    await roundTrip(socket);
    await left.play("a1");
    await kept.play("a1");
    assertHas(await socket.game(), { id: kept.id, ply: 1 });
    await socket.close();
  });

  test("follows the inbox of whoever its latest auth message names", async () => {
    const socket = await openTopicSocket(api);
    const [ada, lin] = await together(2, () => api.newPlayer());
    socket.send({ type: "auth", token: ada.token });
    assert.deepEqual((await socket.subscribe("inbox")).player, ada.player);
    socket.send({ type: "auth", token: lin.token });
    assert.deepEqual((await socket.state("inbox")).player, lin.player);
    await assertRefused(socket, { type: "auth", token: "wrong" }, { code: "unauthorized" });
    assertHas(await socket.next("error"), { code: "unauthorized", topic: "inbox" });
    await socket.close();
  });

  test("follows 100 topics and no more", async () => {
    const ada = await api.newPlayer();
    const tables = await together(100, () => openGame(server, {}, ada));
    const socket = await openTopicSocket(api);
    for (const table of tables) await socket.subscribe(topicOf(table));
    const lobby = { type: "subscribe", topic: "lobby" };
    await assertRefused(socket, lobby, { code: "not_allowed", topic: "lobby" });
    socket.send({ type: "unsubscribe", topic: topicOf(tables[0]) });
    await socket.subscribe("lobby");
    await socket.close();
  });
});

describe("the inbox", () => {
  test("has the nearest deadline first, and a local game is nobody's turn", async () => {
    const x = await api.newPlayer();
    const tables = [];
    for (const clock of [null, { per_move: 600 }, { per_move: 7200 }, { per_move: 300 }]) {
      tables.push(await startGame(server, { clock }, { x }));
      await tables.at(-1).play("a1 b2");
    }
    const local = await startGame(server, { opponent: "local" }, { x });
    await (await startGame(server, {}, { x })).play(X_WINS);

    const inbox = await x.get("/api/me/inbox");
    assert.deepEqual(ids(inbox.your_turn), ids([3, 1, 2, 0].map((index) => tables[index])));
    assert.deepEqual([ids(inbox.others), inbox.open], [[local.id], 5]);
    const later = await x.get(`/api/me/inbox?after=${inbox.tag}&wait=0`);
    assert.equal(later.tag, inbox.tag, "running clocks must not change the tag");
  });

  test("at the server that stores the moves, it is what another server reads", async () => {
    const x = await api.newPlayer();
    const quick = await startGame(server, { clock: { per_move: 600 } }, { x });
    const slow = await startGame(server, { clock: { per_move: 7200 } }, { x });
    await openGame(server, { invitee: x.player.name });
    const socket = await openTopicSocket(x);
    await socket.subscribe("inbox");

    const elsewhere = (move) => x.at(twin.url).post(`${slow.path}/moves`, { move });
    const steps = [
      ...["a1", "a2", "b2"].map((move) => () => quick.play(move)),
      ...[() => slow.play("a1"), () => slow.play("a2"), () => elsewhere("b2")],
      ...[() => quick.play("a3"), () => x.patch("/api/me", { name: "Amended" })],
      ...[() => quick.play("c3"), () => slow.act("o", "resign"), () => slow.act("o", "rematch")],
    ];
    const timeless = (inbox) =>
      JSON.parse(JSON.stringify(inbox), (key, value) => (/^url$|_ms$/.test(key) ? 0 : value));
    for (const step of steps) {
      await step();
      const read = await x.at(twin.url).get("/api/me/inbox");
      const sent = await socket.state("inbox", ({ tag }) => tag === read.tag);
      assert.deepEqual(timeless(sent), timeless(read));
    }
    await socket.close();
  });

  test("finds a player's turn among more games than it lists", async () => {
    const x = await api.newPlayer();
    await together(210, () => openGame(server, {}, x));
    const table = await startGame(server, {}, { x });
    const inbox = await x.get("/api/me/inbox");
    assert.deepEqual([ids(inbox.your_turn), inbox.others.length], [[table.id], 200]);
    assert.equal(inbox.open, 211);
  });

  test("needs a token, even at the end of a long poll", async () => {
    await assertProblem(api.send("GET", "/api/me/inbox"), 401, "unauthorized");
    const table = await startGame(server);
    const { tag } = await table.o.get("/api/me/inbox");
    const waiting = table.o.send("GET", `/api/me/inbox?after=${tag}`);
    await untilPolling(server, 1);
    await table.o.delete("/api/sessions/current");
    await table.play("a1");
    await assertProblem(waiting, 401, "unauthorized");
  });
});

test("a client may hang up between its long poll's end and the reply", async () => {
  const table = await startGame(server);
  const { tag } = await table.o.get("/api/me/inbox");
  const leaving = new AbortController();
  const waiting = table.o.send("GET", `/api/me/inbox?after=${tag}&wait=55`, undefined, leaving);
  await untilPolling(server, 1);

  // The lock holds up the last check of the poll's token.
  const locker = await connect(server.database);
  await locker.query("BEGIN; LOCK tokens");
  await server.sql("UPDATE games SET check_at_ms = 1, since_at_ms = 1 WHERE id = $1", [table.id]);
  await untilPolling(server, 0);
  leaving.abort();
  await waiting.catch(() => {});
  await api.get("/healthz");
  await locker.end();
  assert.equal((await table.o.get("/api/me/inbox")).open, 0);
});

describe("the lobby", () => {
  test("can be long-polled by its tag", async () => {
    const { tag } = await twin.api.get("/api/lobby");
    const waiting = twin.api.get(`/api/lobby?after=${tag}&wait=55`);
    await untilPolling(twin, 1);
    const { id } = await seek("misere");
    assert.ok(ids((await within(waiting, "the lobby")).games).includes(id));
  });

  test("lists a person's seek however many bots have", async () => {
    const greedy = await api.newPlayer({ bot: true });
    await together(100, () => seek("gravity", greedy));
    const hosts = (games) => games.map((game) => game.players.x.id);
    const listed = hosts((await api.get("/api/lobby")).games);
    assert.equal(listed.filter((id) => id === greedy.player.id).length, 10);

    await together(100, async (index) => {
      const clock = { per_move: 100 + index };
      await openGame(server, { opponent: "anyone", clock }, await api.newPlayer({ bot: true }));
    });
    const { id } = await seek("gomoku");
    const { games } = await api.get("/api/lobby");
    assert.deepEqual([games.length, games.at(-1).id], [100, id]);
  });
});
