// Playing anyone: pairing, and the lobby.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertHas, openGame, startGame } from "../../support/games.js";
import { serverForFile } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";
import { together } from "../../support/wait.js";

const server = await serverForFile();
const twin = await serverForFile({ database: server.database });
const { api } = server;

// Each test seeks in a mode of its own.
const seek = (mode, fields, client = api) =>
  client.post("/api/games", { opponent: "anyone", mode, ...fields });

async function listed(mode) {
  const { games } = await api.get("/api/lobby");
  return games.filter((game) => game.mode === mode).map((game) => game.id);
}

test("a lone seeker is listed until the next one takes the seat, on the first's terms", async () => {
  const first = await seek("classic", { mark: "o", first: "o" });
  assertHas(first, { status: "waiting", opponent: "anyone", you: "o" });
  await openGame(server);
  assert.deepEqual((await api.get("/api/lobby")).games, [await api.get(`/api/games/${first.id}`)]);

  const socket = await openSocket(api, first.id);
  const reply = await api.send("POST", "/api/games", {
    opponent: "anyone",
    mode: "grid-3x3-3",
    mark: "o",
    name: "Second",
  });
  assert.equal(reply.status, 201);
  assertHas(reply.body, { id: first.id, status: "playing", you: "x", first: "o" });
  assert.deepEqual([reply.body.players.x.name, typeof reply.body.token], ["Second", "string"]);
  await socket.game((game) => game.status === "playing");
  assert.deepEqual(await listed("classic"), []);
  await socket.close();
});

test("seekers pair only with equal clock and rating", async () => {
  const terms = [
    {},
    { rated: false },
    { clock: { per_move: 60 } },
    { clock: { per_move: 61 } },
    { clock: { initial: 60, increment: 0 } },
    { clock: { initial: 60, increment: 1 } },
  ];
  const ids = [];
  for (const fields of terms) ids.push((await seek("qubic", fields)).id);
  assert.deepEqual((await listed("qubic")).sort(), [...ids].sort());
  for (const fields of terms.reverse()) assert.equal((await seek("qubic", fields)).id, ids.pop());
});

test("nobody is paired with themselves, and the oldest seek goes first", async () => {
  const ada = await api.newPlayer();
  const oldest = await seek("gomoku", {}, ada);
  assertHas(await seek("gomoku", {}, ada), { status: "waiting" });
  assert.equal((await seek("gomoku")).id, oldest.id);
});

test("bots pair only with bots", async () => {
  const bot = () => api.newPlayer({ bot: true });
  const person = await seek("gravity");
  const program = await seek("gravity", {}, await bot());
  assertHas(program, { status: "waiting" });
  assert.equal((await seek("gravity", {}, await bot())).id, program.id);
  await seek("gravity", {}, await bot());
  assert.equal((await seek("gravity")).id, person.id);
  assertHas(await seek("gravity"), { status: "waiting" });
});

test("a seek leaves the lobby when it is joined from there, or withdrawn", async () => {
  await api.post(`/api/games/${(await seek("misere")).id}/join`);
  await (await openGame(server, { opponent: "anyone", mode: "misere" })).act("x", "abort");
  assert.deepEqual(await listed("misere"), []);
  assertHas(await seek("misere"), { status: "waiting" });
});

test("many who seek at once, at two servers, are all paired, each once", async () => {
  const players = await together(60, (index) => [server, twin][index % 2].api.newPlayer());
  const replies = await Promise.all(players.map((player) => seek("vanishing", {}, player)));
  assert.equal(new Set(replies.map((game) => game.id)).size, 30);
  for (const [index, { id, you }] of replies.entries()) {
    const game = await api.get(`/api/games/${id}`);
    assert.deepEqual([game.status, game.players[you]], ["playing", players[index].player]);
  }
  assert.deepEqual(await listed("vanishing"), []);
});

test("a seeker who races with a join from the lobby still gets a game", async () => {
  await together(10, async (index) => {
    const mode = `grid-${index + 4}x4-4`;
    const { id } = await seek(mode);
    const [join, sought] = await Promise.all([
      twin.api.send("POST", `/api/games/${id}/join`),
      seek(mode),
    ]);
    const expected = sought.id === id ? [409, "playing"] : [200, "waiting"];
    assert.deepEqual([join.status, sought.status], expected);
  });
});

test("the lobby names the public games in play, and changes only as they begin and end", async () => {
  const lobby = (query = "") => api.get(`/api/lobby${query}`);
  const { tag } = await lobby();
  const begun = lobby(`?after=${tag}`);
  const casual = await startGame(server, { rated: false });
  const rated = await startGame(server);
  const during = await begun;
  assert.equal(during.playing[0], rated.id);
  assert.ok(!during.playing.includes(casual.id));

  await rated.play("a1 a2");
  assert.equal((await lobby()).tag, during.tag);
  const ended = lobby(`?after=${during.tag}`);
  await rated.act("x", "resign");
  assert.equal((await ended).playing[0], during.playing[1]);
});
