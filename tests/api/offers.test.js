// Draws, takebacks, rematches, and the score of a series.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, DRAWN, openGame, resultBy, startGame, X_WINS } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { storedMoves } from "../support/stored.js";
import { together } from "../support/wait.js";

const server = await serverForFile();

const NO_OFFERS = { draw: null, takeback: null, rematch: null };

async function after(moves, fields) {
  const table = await startGame(server, fields);
  await table.play(moves);
  return table;
}

for (const [offer, moves] of [
  ["draw", "a1 b2"],
  ["takeback", "a1 b2"],
  ["rematch", X_WINS],
]) {
  describe(`an offer of a ${offer}`, () => {
    test("shows who made it, and making it again changes nothing", async () => {
      const table = await after(moves);
      const { version, status, ply } = table.game;
      const offered = await table.act("o", offer);
      assertHas(offered, { offers: { ...NO_OFFERS, [offer]: "o" }, status, ply, rematch: null });
      assert.ok(offered.version > version);
      assert.deepEqual(await table.act("o", offer), offered);
    });

    test("can be withdrawn or declined, once", async () => {
      const table = await after(moves);
      for (const side of ["x", "o"]) {
        const { version } = await table.act("x", offer);
        assertHas(await table.decline(side, offer), { offers: NO_OFFERS, rematch: null });
        assert.ok(table.game.version > version);
        await assertProblem(table[side].send("DELETE", `${table.path}/${offer}`), 409, "no_offer");
      }
    });

    test("needs an opponent", async () => {
      await assertProblem((await openGame(server)).attempt("x", offer), 409, "not_started");
    });
  });
}

test("a move clears draw and takeback offers", async () => {
  const table = await after("a1 b2");
  await table.act("x", "draw");
  await table.act("o", "takeback");
  assertHas(await table.play("c1"), { offers: NO_OFFERS });
  assertHas(await table.act("o", "draw"), { status: "playing" });
});

test("a game's end clears draw and takeback offers, and no more can be made", async () => {
  const table = await after("a1 b2");
  await table.act("x", "draw");
  await table.act("x", "takeback");
  assertHas(await table.act("x", "resign"), { offers: NO_OFFERS });
  await assertProblem(table.attempt("o", "draw"), 409, "game_over");
  await assertProblem(table.attempt("o", "takeback"), 409, "game_over");
});

test("an accepted draw ends the game by agreement", async () => {
  const table = await after("a1 b2");
  await table.act("x", "draw");
  assertHas(await table.act("o", "draw"), {
    status: "finished",
    result: resultBy("agreement", null),
    offers: NO_OFFERS,
    series: { x: 0, o: 0, draws: 1 },
  });
});

describe("a takeback", () => {
  test("undoes the offerer's last move", async () => {
    const table = await after("a1 b2 c1");
    const { version } = await table.act("x", "takeback");
    const game = await table.act("o", "takeback");
    assertHas(game, { moves: ["a1", "b2"], ply: 2, turn: "x", offers: NO_OFFERS });
    assertHas(game, { board: ["...", ".o.", "x.."] });
    assert.ok(game.version > version);
    assert.deepEqual(await storedMoves(server, game), ["a1", "b2"]);
  });

  test("also undoes the reply to it", async () => {
    const table = await after("a1 b2 c1");
    await table.act("o", "takeback");
    assertHas(await table.act("x", "takeback"), { moves: ["a1"], turn: "o" });
    assertHas(await table.play("c1"), { moves: ["a1", "c1"] });
  });

  test("needs a move of the offerer's", async () => {
    await assertProblem((await after("a1")).attempt("o", "takeback"), 403, "not_allowed");
  });

  test("undoes one move at once on one device", async () => {
    const table = await after("a1 b2 c1", { opponent: "local" });
    assertHas(await table.act("x", "takeback"), { moves: ["a1", "b2"], offers: NO_OFFERS });
    assertHas(await table.act("x", "takeback"), { moves: ["a1"], turn: "o" });
  });

  test("reopens a won board, and brings a vanished mark back", async () => {
    for (const [mode, moves, last] of [
      ["ultimate", "b9 d9 c9 g9", "a9"],
      ["vanishing", "a1 b1 c1 b2 b3 a2", "c2"],
      ["gravity", "d d", "d"],
      ["qubic", "1:a1 2:b2", "4:d4"],
    ]) {
      const table = await after(moves, { opponent: "local", mode });
      const before = table.game;
      await table.play(last);
      assert.deepEqual({ ...(await table.act("x", "takeback")), version: before.version }, before);
    }
  });
});

describe("a rematch", () => {
  async function agree(table) {
    await table.act("x", "rematch");
    await table.act("o", "rematch");
    return table.next();
  }

  test("keeps the players, marks and terms, and the other side starts", async () => {
    const table = await after(X_WINS, {
      mode: "grid-4x4-3",
      rated: false,
      clock: { per_move: 90 },
    });
    const { game } = await agree(table);
    assertHas(table.game, { status: "finished", rematch: game.id, offers: NO_OFFERS });
    assertHas(game, { players: table.game.players, mode: "grid-4x4-3", rated: false });
    assertHas(game, { status: "playing", first: "o", turn: "o", moves: [], previous: table.id });
    assertHas(game.clock, { per_move: 90, x_ms: 90_000, o_ms: 90_000, running: null });
  });

  test("is made once, however often and however close together both ask", async () => {
    const table = await after(X_WINS);
    await together(12, (index) => table.act("xo"[index % 2], "rematch"));
    const agreed = await table.read();
    assert.deepEqual(await table.act("x", "rematch"), agreed);
    const { games } = await table.x.get("/api/me/games");
    assert.deepEqual(
      games.map((game) => game.id),
      [agreed.rematch, table.id],
    );
  });

  test("adds to the score of the series, in which an aborted game counts for nothing", async () => {
    const first = await after(X_WINS);
    const second = await agree(first);
    assert.deepEqual(second.game.series, { x: 1, o: 0, draws: 0 });
    assertHas(await second.play(X_WINS), { series: { x: 1, o: 1, draws: 0 } });
    const third = await agree(second);
    assertHas(await third.play(DRAWN), { first: "x", series: { x: 1, o: 1, draws: 1 } });
    const fourth = await agree(third);
    assertHas(await fourth.act("x", "abort"), { series: { x: 1, o: 1, draws: 1 } });
    assertHas(await first.read(), { series: { x: 1, o: 0, draws: 0 } });
  });

  test("cannot be offered to a person in mid-game", async () => {
    const table = await after("a1 b2", { rated: false });
    await assertProblem(table.attempt("x", "rematch"), 403, "not_allowed");
  });

  test("is agreed at once on one device", async () => {
    const table = await after(X_WINS, { opponent: "local" });
    assertHas(await table.act("x", "rematch"), { status: "finished" });
    assertHas((await table.next()).game, { opponent: "local", first: "o", status: "playing" });
  });

  test("restarts a running game on one device", async () => {
    const table = await after("a1 b2 c1", { opponent: "local" });
    assertHas(await table.act("x", "rematch"), { status: "aborted", result: null });
    const { game } = await table.next();
    assertHas(game, { status: "playing", moves: [], series: { x: 0, o: 0, draws: 0 } });
  });
});
