// Games that start from a position.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, openGame, startGame, X_WINS } from "../support/games.js";
import { serverForFile } from "../support/server.js";

const server = await serverForFile();
const START = ["a1", "a2", "b2"];

test("a game starts from its moves, and never counts", async () => {
  const table = await startGame(server, { moves: ["A1", "a2", " b2"], rated: true });
  assertHas(await table.read(), { moves: START, ply: 3, start_ply: 3, turn: "o", rated: false });
  assertHas(await table.play("a3 c3"), { status: "finished", ratings: null });

  const { text } = await table.x.send("GET", `${table.path}/record`);
  assert.match(text, /{Moves given at the start: 3}/);
  const record = await table.x.post("/api/records", text);
  assertHas(record, { moves: table.game.moves, notes: [] });
});

test("no moves at all make an ordinary game", async () => {
  for (const moves of [[], null]) {
    assertHas((await openGame(server, { moves })).game, { start_ply: undefined, rated: true });
  }
});

test("moves that give no position to play are refused, and the detail says why", async () => {
  for (const [fields, status, code, detail] of [
    [{ moves: "a1 a2" }, 400, "bad_request", /array of strings/],
    [{ moves: ["a1", 4] }, 400, "bad_request", /^Move 2 /],
    [{ moves: ["a1 a2"] }, 400, "bad_cell", /^Move 1: /],
    [{ moves: ["a1", "b1", "a1"] }, 422, "cell_taken", /^Move 3: /],
    [{ moves: ["e5", "a1"], mode: "ultimate" }, 422, "wrong_board", /^Move 2: /],
    [{ moves: X_WINS.split(" ") }, 409, "game_over", /end the game/],
    [{ moves: [...X_WINS.split(" "), "c1"] }, 409, "game_over", /^Move 6: /],
    [{ moves: START, opponent: "anyone" }, 400, "bad_request", /lobby/],
    [{ moves: ["h8"], mode: "standard", opening: "swap2" }, 400, "bad_request", /opening/],
  ]) {
    const reply = server.api.send("POST", "/api/games", { mode: "classic", ...fields });
    await assertProblem(reply, status, code, detail);
  }
});

test("the given moves start no clock, earn no time, and leave it free to abort", async () => {
  const table = await startGame(server, { moves: START, clock: { initial: 3600, increment: 600 } });
  for (const move of ["c3", "c1"]) {
    assert.deepEqual([table.game.can_abort, table.game.clock.running], [true, null]);
    await table.play(move);
  }
  assert.deepEqual([table.game.can_abort, table.game.clock.running], [false, "o"]);

  await table.act("x", "takeback");
  const { clock, can_abort } = await table.act("o", "takeback");
  assert.deepEqual([clock.x_ms, clock.running, can_abort], [3_600_000, null, true]);
  assert.equal((await table.act("x", "resign")).status, "aborted");
});

test("a given move can be neither taken back nor repeated", async () => {
  const table = await startGame(server, { moves: START });
  for (const side of "xo") await assertProblem(table.attempt(side, "takeback"), 403, "not_allowed");
  await assertProblem(table.attempt("x", "moves", { move: "b2", ply: 2 }), 409, "stale_ply");
  await table.play("c3");
  await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed");
  await table.act("o", "takeback");
  assertHas(await table.act("x", "takeback"), { moves: START, turn: "o" });
});

test("a rematch starts from the same moves, with the roles changed", async () => {
  const table = await startGame(server, { moves: START });
  await table.play("a3 c3");
  await table.act("x", "rematch");
  await table.act("o", "rematch");
  const expected = { moves: START, start_ply: 3, first: "o", turn: "x", rated: false };
  assertHas((await table.next()).game, expected);
});

test("the bot moves at once if the position gives it the turn", async () => {
  const table = await openGame(server, { moves: START, opponent: "bot", level: 6 });
  assertHas(await table.until((game) => game.ply === 4), { turn: "x", start_ply: 3 });
  await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed");
});
