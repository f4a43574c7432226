// Every mode through the API: the list, positions, and games played to their end.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, DRAWN, resultBy, seededPicker, startGame } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { storedMoves } from "../support/stored.js";

const server = await serverForFile();
const { api } = server;

const positionPath = (mode, moves = "", more = {}) =>
  `/api/position?${new URLSearchParams({ mode, moves, ...more })}`;
const position = (...query) => api.get(positionPath(...query));
const refusal = (...query) => api.send("GET", positionPath(...query));

const ULTIMATE_WON =
  "c7 h1 f1 i1 g1 c1 i3 g9 a8 a6 c9 g7 b2 e6 f7 h2 d5 b6 f9 g8 b5 e4 d1 c2 h5 e5 i6 c3";
const ULTIMATE_DRAWN =
  "e7 e2 f4 g2 b6 f8 g6 a7 a3 b8 f6 h9 e8 e5 e4 d2 b4 d1 c3 h7 d3 c8 i6 h8 " +
  "d5 a5 b5 e6 f9 g4 b3 e9 d9 c9 i3 f7 h1 e1 f2 h4 f3 d7 f5 i4 g1 f1 i1 d8";

const ULTIMATE_COUNTED =
  "h4 e1 d3 a7 c1 g3 a8 c4 h3 f7 i3 g8 b6 d9 c7 g1 c3 i8 h5 e5 e4 e2 d4 b2 f6 " +
  "h8 f5 i5 g5 c6 e9 e8 f4 g2 b5 a3 b8 a9 c9 c5 h6 f1 b7 d1 a2 a1 c2 c8 b9";
const RENJU_THREES = "h9 a15 g8 c15 i8 e15 h7 g15";
const SIX_IN_A_ROW = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";

describe("modes", () => {
  test("are listed with their sizes and ranges", async () => {
    const { modes } = await api.get("/api/modes");
    assert.deepEqual(
      modes.map((m) => [m.mode, m.family, m.width, m.height, m.layers, m.connect]),
      [
        ["ultimate", "ultimate", 9, 9, 1, 3],
        ["classic", "grid", 3, 3, 1, 3],
        ["gomoku", "grid", 15, 15, 1, 5],
        ["gravity", "gravity", 7, 6, 1, 4],
        ["misere", "misere", 3, 3, 1, 3],
        ["qubic", "qubic", 4, 4, 4, 4],
        ["vanishing", "vanishing", 3, 3, 1, 3],
        ["standard", "grid", 15, 15, 1, 5],
        ["renju", "grid", 15, 15, 1, 5],
        ["caro", "grid", 15, 15, 1, 5],
        ["ultimate-most", "ultimate", 9, 9, 1, 3],
      ],
    );
    assert.deepEqual(
      modes.filter((m) => m.rule || m.variant_of).map((m) => [m.mode, m.rule, m.variant_of]),
      [
        ["standard", "exact", "gomoku"],
        ["renju", "renju", "gomoku"],
        ["caro", "caro", "gomoku"],
        ["ultimate-most", "most_boards", "ultimate"],
      ],
    );
    const side = { min: 3, max: 20 };
    for (const { mode, ranges, rules } of modes) {
      const sized = ["classic", "gomoku", "standard", "gravity", "misere"].includes(mode);
      const connect = { min: 3, max: 11 };
      assert.deepEqual(ranges, sized ? { width: side, height: side, connect } : null);
      assert.match(rules, /\w.*\.$/);
    }
  });

  test("are read in any spelling, and answered in the short one", async () => {
    for (const [typed, mode] of Object.entries({
      META: "ultimate",
      connect4: "gravity",
      "exact-15x15-5": "standard",
      "Grid-3X3-3": "classic",
      "grid-15x15-5": "gomoku",
      "gravity-7x6-4": "gravity",
      "misere-3x3-3": "misere",
      "GRID-20x3-11": "grid-20x3-11",
    })) {
      assertHas(await position(typed), { mode });
      assertHas(await api.post("/api/games", { mode: typed }), { mode });
    }
  });

  test("that cannot be played are refused", async () => {
    const sizes = ["2x3-3", "21x3-3", "3x3-2", "3x3-4", "20x20-12", "3x3", "3x3-3x", "259x3-3"];
    for (const mode of ["chess", "grid", "qubic-4x4-4", ...sizes.map((size) => `grid-${size}`)]) {
      await assertProblem(refusal(mode), 400, "bad_mode");
    }
  });
});

describe("a position", () => {
  test("takes spaces or commas, and either side first", async () => {
    assertHas(await position("classic", " A1,b2 , c1 ", { first: "o" }), {
      first: "o",
      moves: ["a1", "b2", "c1"],
      ply: 3,
      turn: "x",
      board: ["...", ".x.", "o.o"],
      result: null,
    });
    assertHas(await api.get("/api/position"), { mode: "ultimate", ply: 0, turn: "x" });
  });

  test("with a bad move gets the move's usual code, and says which it was", async () => {
    for (const [mode, moves, status, code, cause] of [
      ["classic", "a1 b2 d1", 400, "bad_cell", /3.*d1|d1.*3/],
      ["classic", "a1 b2 a1", 422, "cell_taken", /3.*a1|a1.*3/],
      ["classic", "a1 a2 b2 a3 c3 c1", 409, "game_over", /6.*c1|c1.*6/],
      ["ultimate", "e5 a1", 422, "wrong_board", /a1/],
      ["ultimate", "a1 a1", 422, "cell_taken", /a1/],
      ["ultimate", "b9 b9", 422, "cell_taken", /b9/],
      ["gravity", "d2", 422, "illegal_move", /d2/],
      ["renju", `${RENJU_THREES} h8`, 422, "forbidden_move", /h8.*double three/],
      ["gravity", "h", 400, "bad_cell", /h/],
      ["qubic", "a1", 400, "bad_cell", /a1/],
      ["qubic", "5:a1", 400, "bad_cell", /5:a1/],
      ["vanishing", "a1 b1 c1 b2 b3 a2 a1", 422, "cell_taken", /a1/],
    ]) {
      await assertProblem(refusal(mode, moves), status, code, cause);
    }
    assert.equal((await refusal("gravity", "a a a a a a a")).status, 422);
  });

  test("in Ultimate, a move that wins the board it points at frees the choice", async () => {
    assert.equal((await position("ultimate", "b9 d9 c9 g9")).sends.a9, null);
    const { legal, boards, board_lines, sends } = await position("ultimate", "b9 d9 c9 g9 a9");
    assert.equal(legal.length, 70);
    assert.ok(!legal.some((cell) => /^[abc][789]$/.test(cell)));
    assert.deepEqual([boards, board_lines], [["x..", "...", "..."], [["a9", "b9", "c9"]]]);
    assertHas(sends, { e5: "e5", i1: "h2", d6: null });
    assert.deepEqual(Object.keys(sends).sort(), legal.sort());
  });

  test("in Ultimate, a move that ends the game sends nobody anywhere", async () => {
    const { legal, sends } = await position("ultimate", ULTIMATE_WON.slice(0, -3));
    assert.deepEqual([legal.includes("c3"), "c3" in sends], [true, false]);
  });

  test("in vanishing, says which marks go next", async () => {
    assertHas(await position("vanishing", "a1 b1 c1 b2 b3"), { fading: { x: "a1", o: null } });
    assertHas(await position("vanishing", "a1 b1 c1 b2 b3 a2 c2"), {
      fading: { x: "c1", o: "b1" },
      board: [".x.", "oox", ".ox"],
    });
  });

  test("in renju, lists the forbidden cells with their reasons, and not as legal", async () => {
    const { legal, forbidden, fouls } = await position("renju", RENJU_THREES, { first: "o" });
    assert.deepEqual([forbidden, fouls], [["h8"], { h8: "double_three" }]);
    assert.deepEqual([legal.length, legal.includes("h8")], [225 - 8 - 1, false]);
    const second = await position("renju", `${RENJU_THREES} a1`);
    assert.deepEqual([second.forbidden, second.fouls, second.legal.includes("h8")], [[], {}, true]);
  });

  test("under an exact rule, goes on after six in a row", async () => {
    for (const mode of ["standard", "caro", "exact-9x9-5"]) {
      assertHas(await position(mode, SIX_IN_A_ROW), { result: null, turn: "o" });
    }
  });

  test("in Qubic, lists the layers in order, each from its top row", async () => {
    const { board } = await position("qubic", "1:a4 2:B1");
    assert.deepEqual([board.length, board[0], board[7]], [16, "x...", ".o.."]);
  });

  test("two marks, a gap and two marks on a diagonal do not win", async () => {
    const game = await position("gravity", "a b b d d d e e d e e g e");
    assertHas(game, { result: null, turn: "o" });
    const diagonal = [0, 1, 2, 3, 4].map((step) => game.board[5 - step][step]);
    assert.equal(diagonal.join(""), "xx.xx");
  });
});

describe("a game", () => {
  const line = (winner, ...lines) => ({ winner, reason: "line", lines });
  const cycle = "a1 b1 c1 a2 c2 c3 a3 b3";

  for (const [name, mode, moves, result] of [
    ["won on the last cell", "classic", "a3 b3 c3 a2 b2 c2 b1 a1 c1", line("x", "a3 b2 c1")],
    ["drawn on a full board", "classic", DRAWN, resultBy("no_moves", null)],
    ["won twice over", "classic", "a2 b2 a3 b3 b1 c2 c1 c3 a1", line("x", "a1 a2 a3", "a1 b1 c1")],
    ["won with six", "gomoku", SIX_IN_A_ROW, line("x", "c8 d8 e8 f8 g8 h8")],
    ["won in the last column", "grid-7x6-4", "d4 a1 e3 a2 f2 a3 g1", line("x", "d4 e3 f2 g1")],
    ["won up a column", "gravity", "g a g a g a G", line("x", "g1 g2 g3 g4")],
    ["lost by making a line", "misere", "a1 a2 b1 b2 c1", line("o", "a1 b1 c1")],
    [
      "won through the layers",
      "qubic",
      "1:a1 1:b1 2:b2 1:c1 3:c3 1:d1 4:d4",
      line("x", "1:a1 2:b2 3:c3 4:d4"),
    ],
    ["drawn by repetition", "vanishing", `${cycle} ${cycle} a1 b1 c1 a2 c2 c3 a3 b3`.slice(0, -6)],
    ["won with three boards", "ultimate", ULTIMATE_WON, line("o", "b2 e5 h8")],
    ["drawn with cells left in won boards", "ultimate", ULTIMATE_DRAWN, resultBy("no_moves", null)],
    ["won by the count of boards", "ultimate-most", ULTIMATE_COUNTED, resultBy("most_boards", "o")],
  ]) {
    test(`of ${mode} is ${name}`, async () => {
      const table = await startGame(server, { mode });
      const game = await table.play(moves);
      // A line may be listed from either end.
      const lines = game.result.lines.map((cells) => [cells, [...cells].reverse()].sort()[0]);
      assert.deepEqual(
        { ...game.result, lines: lines.map((cells) => cells.join(" ")).sort() },
        result ?? resultBy("repetition", null),
      );
      assertHas(game, { status: "finished", turn: null, legal: [] });
      await assertProblem(table.attempt("o", "moves", { move: game.moves[0] }), 409, "game_over");
    });
  }

  const featured = ["ultimate", "classic", "gomoku", "gravity", "misere", "qubic", "vanishing"];
  const variants = ["renju", "exact-6x5-4", "ultimate-most"];
  for (const mode of [...featured, ...variants, "grid-20x3-4", "gravity-3x20-4", "misere-5x4-4"]) {
    test(`of ${mode} played at random is stored, counted, drawn and read back`, async () => {
      const table = await startGame(server, { mode, first: "o", clock: { per_move: 600 } });
      const pick = seededPicker(1);
      while (table.game.turn) await table.play(pick(table.game.legal));

      const { game } = table;
      const replayed = await position(mode, game.moves.join(), { first: "o" });
      assertHas(game, replayed);
      assert.deepEqual(await storedMoves(server, game), game.moves);
      assertHas(await api.post("/api/records", await api.get(`${table.path}/record`)), replayed);
      const name = encodeURI(game.players.x.name);
      const { own } = await api.get(`/api/leaderboard?mode=${mode}&player=${name}`);
      assertHas(own, { games: 1, rating: game.ratings.x.after });

      const text = await api.get(`${table.path}?format=text`);
      assert.ok(text.includes(game.moves.at(-1)), text);
      const lines = text.replace("boards won", "").split("\n");
      const rows = lines.filter((row) => /^ *\d+ [^a-np-wyz]*$/i.test(row));
      const count = (marks) => marks.join("").replace(/[^xo]/gi, "").length;
      assert.ok(count(rows) >= count(game.board), text);
    });
  }

  test("on the largest board can use its last cell", async () => {
    const table = await startGame(server, { mode: "grid-20x20-11" });
    assert.equal(table.game.legal.length, 400);
    const { board } = await table.play("t20 i9");
    assert.deepEqual([board[0], board[11][8]], ["x".padStart(20, "."), "o"]);
  });
});
