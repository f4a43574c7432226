// Game records over HTTP. The unit tests have the many ways of typing one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, resultBy, startGame, X_WINS } from "../support/games.js";
import { serverForFile } from "../support/server.js";

const server = await serverForFile();
const { api } = server;
const send = (text, query = "") => api.send("POST", `/api/records?${query}`, text);

test("a record downloads as a file, and reads back as the game's position", async () => {
  const x = await api.newPlayer({ name: 'A "d"] a1 \\' });
  const o = await api.newPlayer({ name: "李 [2]" });
  const table = await startGame(server, { first: "o" }, { x, o });
  const game = await table.play(X_WINS);

  const reply = await api.send("GET", `${table.path}/record`);
  assert.equal(
    reply.headers["content-disposition"],
    `attachment; filename="noughts-${game.id}.txt"`,
  );
  assert.deepEqual(reply.text.split("\n"), [
    '[Mode "classic"]',
    '[X "A \\"d\\"] a1 \\\\"]',
    '[O "李 [2]"]',
    '[First "o"]',
    '[Result "o"]',
    '[Reason "line"]',
    `[Date "${game.created_at.slice(0, 10)}"]`,
    ...["", "1. a1 a2", "2. b2 a3", "3. c3", ""],
  ]);
  const position = await api.get(`/api/position?mode=classic&first=o&moves=${game.moves}`);
  assert.deepEqual(await api.post("/api/records", reply.bytes), position);
});

test("an unfinished game reads back open, and a resigned one with its result", async () => {
  const table = await startGame(server, { mode: "qubic" });
  const { moves } = await table.play("1:a1 2:b2 3:c3");
  const readBack = async () => api.post("/api/records", await api.get(`${table.path}/record`));
  assertHas(await readBack(), { moves, turn: "o", result: null });
  await table.act("x", "resign");
  assertHas(await readBack(), { moves, turn: null, legal: [], result: resultBy("resign", "o") });
});

test("a file saved as UTF-16 is read whole", async () => {
  const text = "\ufeffOur game\r\n[MODE “Gravity”]\r\n\r\n1) D;D\r\n2) c";
  const position = await api.post("/api/records", Buffer.from(text, "utf16le"));
  assertHas(position, { mode: "gravity", moves: ["d1", "d2", "c1"] });
});

test("a bare list takes its mode and first side from the query", async () => {
  assertHas((await send("e5, e4", "mode=meta&first=o")).body, {
    mode: "ultimate",
    ply: 2,
    turn: "o",
  });
  const drawn = await api.get("/api/position?mode=classic&moves=b2&format=text");
  assert.equal((await send("b2", "mode=classic&format=text")).text, drawn);
});

test("what is ambiguous or illegal is refused with its line", async () => {
  const tags = '[Mode "classic"]\n[First "x"]\n\n';
  await assertProblem(send("a1 b2"), 400, "bad_record", /which game/);
  await assertProblem(send(tags, "mode=gomoku"), 400, "bad_record", /^Line 1: .*another mode/);
  await assertProblem(send(tags, "first=o"), 400, "bad_record", /^Line 2: .*first/);
  await assertProblem(send(`${tags}1. a1 b2\n2. a1`), 422, "cell_taken", /^Line 5: Move 3/);
  await assertProblem(send(`${tags}z9`), 400, "bad_cell", /^Line 4: /);
  await assertProblem(send("Friday\na1", "mode=classic"), 400, "bad_cell", /^Line 1: .*a title/);
  await assertProblem(send("a1", "mode=chess"), 400, "bad_mode");
  await assertProblem(api.send("GET", "/api/games/nothing/record"), 404, "not_found");
});
