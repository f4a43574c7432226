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
  assert.deepEqual(await api.post("/api/records", reply.bytes), {
    ...position,
    notation: "noughts",
    tags: {
      ...{ x: 'A "d"] a1 \\', o: "李 [2]" },
      ...{ result: "o", reason: "line", date: game.created_at.slice(0, 10) },
    },
    ...{ notes: [], note_codes: [], readings: [{ notation: "noughts", mode: "classic" }] },
  });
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

const WRITTEN = [
  ["renju", "h8 i9 j7", "psq", /^Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n10,9,0\r\n/],
  ["renju", "h8 i9 j7", "sgf", /^\(;FF\[4]GM\[4].*RU\[Renju].*;B\[hh];W\[ig];B\[ji]\)\n$/s],
  ["gomoku", "h8 i9 j10", "compact", /^h8i9j10\n$/],
  ["gravity", "d1 d2 e1 c1", "columns", /^4453\n$/],
  ["ultimate", "a9 c9 g8", "boards", /^11 13 34\n$/],
];

for (const [mode, moves, notation, text] of WRITTEN) {
  test(`a game of ${mode} is written as ${notation}, which is recognized again`, async () => {
    const table = await startGame(server, { mode });
    const game = await table.play(moves);
    const reply = await api.send("GET", `${table.path}/record?notation=${notation}`);
    assert.match(reply.text, text);
    const extension = notation.length === 3 ? notation : "txt";
    assert.ok(reply.headers["content-disposition"].endsWith(`.${extension}"`));
    assertHas(await api.post("/api/records", reply.bytes), { mode, notation, moves: game.moves });
  });
}

test("after a swap, each record gives the win to the player who won", async () => {
  const table = await startGame(server, { mode: "standard", opening: "swap2" });
  await table.play("h8 a1 i8");
  const [opener, chooser] = [table.x, table.o];
  await table.act("o", "choice", { choice: "x" });
  await opener.post(`${table.path}/resign`);

  const players = { x: chooser.player.name, o: opener.player.name };
  const readBack = async (notation) =>
    api.post("/api/records", await api.get(`${table.path}/record?notation=${notation}`));
  for (const notation of ["noughts", "sgf"]) {
    const { tags, mode, moves, notes } = await readBack(notation);
    assertHas(tags, { ...players, result: "x", reason: "resign", opening: "swap2" });
    assert.deepEqual([mode, moves, notes], ["standard", ["h8", "a1", "i8"], []]);
  }
  assertHas((await readBack("psq")).tags, players);
});

test("a notation that does not fit the mode is refused, with those that do", async () => {
  const { path } = await startGame(server, { mode: "ultimate" });
  const ask = (notation) => api.send("GET", `${path}/record?notation=${notation}`);
  await assertProblem(ask("sgf"), 400, "bad_request", /These do: noughts, compact, boards\./);
  await assertProblem(ask("pgn"), 400, "bad_request", /notation/);
  await assertProblem(send("44", "mode=gomoku&notation=columns"), 400, "bad_request");
});

test("of two readings, the reply says which it took, and the other can be asked for", async () => {
  const { body } = await send("a1 a3", "mode=ultimate");
  assertHas(body, { notation: "noughts", moves: ["a1", "a3"] });
  assert.deepEqual(body.readings[1], { notation: "boards", mode: "ultimate" });
  assert.deepEqual(body.note_codes, [
    { code: "notation_guessed", params: { notation: "noughts", other: "boards" } },
  ]);
  const other = await send("a1 a3", new URLSearchParams(body.readings[1]));
  assertHas(other.body, { notation: "boards", moves: ["a9", "c9"], notes: [] });
  assert.match((await send("h8i9", "format=text")).text, /\nNote: .* read as gomoku\.\n/);
});

test("a refusal gives a page its line, its move and its cause", async () => {
  const { body } = await send("(;GM[4]\n;B[hh]\n;W[hh])");
  assertHas(body, { code: "cell_taken", params: { move: 2, line: 3 } });
  assert.deepEqual((await send("(;B[hh];B[ii])")).body.params, { cause: "out_of_turn", line: 1 });
});

test("a position and its analysis take the one-line notations", async () => {
  const ask = (query) => api.send("GET", `/api/position?${query}`);
  assertHas((await ask("moves=h8i9j7")).body, { mode: "gomoku", moves: ["h8", "i9", "j7"] });
  assertHas((await ask("mode=renju&moves=h8_i9")).body, { mode: "renju", moves: ["h8", "i9"] });
  assertHas((await ask("mode=connect4&moves=4453")).body, { moves: ["d1", "d2", "e1", "c1"] });
  assertHas((await ask("moves=55,5-1")).body, { mode: "ultimate", moves: ["e5", "d6"] });
  assertHas((await ask("moves=A1,A3")).body, { moves: ["a1", "a3"] });
  assertHas((await ask("moves=A1,A3&notation=boards")).body, { moves: ["a9", "c9"] });
  await assertProblem(ask("moves=h8i9h8"), 422, "cell_taken", /^Move 3 \(h8\)/);
  await assertProblem(ask("moves=a5,e1"), 422, "wrong_board");
  await assertProblem(ask("moves=a-1"), 400, "bad_cell");
  await assertProblem(ask("mode=gravity&moves=4450"), 400, "bad_cell", /^Move 4/);
  assertHas(await api.get("/api/analysis?mode=gravity&moves=121212&ms=20"), { best: "a4" });
});

test("any moves are written in every notation that fits", async () => {
  const { notations } = await api.get("/api/notations?moves=4453&x=Ada&o=%0ALin");
  const tags = '[Mode "gravity"]\n[X "Ada"]\n[O "?Lin"]\n[First "x"]\n[Result "*"]\n';
  assert.deepEqual(notations, [
    { notation: "noughts", extension: "txt", text: `${tags}\n1. d1 d2\n2. e1 c1\n` },
    { notation: "compact", extension: "txt", text: "d1d2e1c1\n" },
    { notation: "columns", extension: "txt", text: "4453\n" },
  ]);
});
