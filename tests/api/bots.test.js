// The site's bots, and analysis. Their strength is tested with the search, by nodes.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, resultBy, seededPicker, startGame, X_WINS } from "../support/games.js";
import { metric, untilMetric } from "../support/metrics.js";
import { serverForFile } from "../support/server.js";
import { storedMoves } from "../support/stored.js";
import { together, until } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

const MODES = ["ultimate", "classic", "gomoku", "gravity", "misere", "qubic", "vanishing"];

const THINKING = 'noughts_searches{pool="bots"}';

const againstBot = (fields) => startGame(server, { opponent: "bot", level: 1, ...fields });
const ourTurn = (table) => table.until((game) => game.turn !== "o");

async function exchange(table, move) {
  await table.play(move ?? table.game.legal[0]);
  return ourTurn(table);
}

const analysisPath = (query) => `/api/analysis?${new URLSearchParams(query)}`;

// A bot pauses before each move, so these tests wait side by side.
describe("a bot", { concurrency: true }, () => {
  test("is seated at once, at level 3 and unrated, and is marked as a bot", async () => {
    const game = await api.post("/api/games", { opponent: "bot" });
    assertHas(game, { status: "playing", level: 3, rated: false, you: "x", turn: "x" });
    assertHas(game.players.o, { bot: true, guest: false });
    await assertProblem(api.send("POST", `/api/games/${game.id}/join`), 409, "game_full");
  });

  test("answers with exactly one move, after a pause long enough to notice", async () => {
    const table = await againstBot({ mode: "ultimate" });
    const started = performance.now();
    const { version } = await table.play("e5");
    const game = await ourTurn(table);
    assert.ok(performance.now() - started > 350);
    assertHas(game, { ply: 2, version: version + 1 });
    assert.match(game.moves[1], /^[def][456]$/);
    assert.deepEqual(await storedMoves(server, game), game.moves);
  });

  for (const mode of MODES) {
    test(`opens a game of ${mode} at the lowest and the highest level`, async () => {
      await together(2, async (index) => {
        const table = await againstBot({ mode, mark: "o", level: [1, 6][index] });
        assertHas(await table.until((game) => game.ply > 0), { ply: 1, turn: "o" });
      });
    });
  }

  test("plays a rated game to its end, and is a marked player on the leaderboard", async () => {
    const table = await againstBot({ level: 6, rated: true });
    const pick = seededPicker(3);
    while (table.game.turn) await exchange(table, pick(table.game.legal));
    assert.notEqual(table.game.result.winner, "x");
    assert.ok(table.game.ratings.x.after !== table.game.ratings.x.before);
    const name = encodeURI(table.game.players.o.name);
    const { own } = await api.get(`/api/leaderboard?mode=classic&player=${name}`);
    assertHas(own, { bot: true, games: 1, losses: 0 });
  });

  test("allows neither takeback nor restart in a rated game", async () => {
    const table = await againstBot({ rated: true });
    await exchange(table);
    await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed");
    await assertProblem(table.attempt("x", "rematch"), 403, "not_allowed");
  });

  test("takes back its move and ours at once in an unrated game", async () => {
    const table = await againstBot();
    await exchange(table);
    assertHas(await table.act("x", "takeback"), { moves: [], turn: "x" });
    assertHas(await exchange(table), { ply: 2 });
  });

  test("restarts an unrated game at once, and opens the next one", async () => {
    const table = await againstBot({ level: 2 });
    await exchange(table);
    assertHas(await table.act("x", "rematch"), { status: "aborted" });
    assertHas(await ourTurn(await table.next()), { first: "o", level: 2, ply: 1 });
  });
});

describe("analysis", () => {
  test("proves what there is to prove, for the side to move", async () => {
    for (const [query, expected] of [
      [{ mode: "classic" }, { proven: "draw", value: 0 }],
      [
        { mode: "classic", moves: "a1 a2 b1 b2" },
        { proven: "win", value: 1, best: "c1", line: ["c1"] },
      ],
      [
        { mode: "classic", moves: "b2,b1,a1", first: "o" },
        { proven: "loss", value: -1 },
      ],
      [{ mode: "misere" }, { proven: "draw", best: "b2" }],
    ]) {
      assertHas(await api.get(analysisPath({ ...query, ms: 5000 })), expected);
    }
  });

  test("gives a line that can be played, in every mode", async () => {
    for (const mode of MODES) {
      const { best, line, proven } = await api.get(analysisPath({ mode, ms: 20 }));
      assert.equal(line[0], best);
      await api.get(`/api/position?mode=${mode}&moves=${line}`);
      if (["ultimate", "gomoku"].includes(mode)) assert.equal(proven, null);
    }
  });

  test("lists the best moves when asked, with the lengths of their proofs", async () => {
    const query = { mode: "classic", moves: "a1 a2 b1 b2", ms: 5000 };
    assertHas(await api.get(analysisPath(query)), { lines: undefined });
    const { best, lines } = await api.get(analysisPath({ ...query, lines: 3 }));
    assert.deepEqual(lines[0], { move: best, value: 1, proven: "win", plies: 1, line: ["c1"] });
    assertHas(lines[1], { move: "c2", value: 0, proven: "draw", plies: null });
    assertHas(lines[2], { value: -1, proven: "loss", plies: 2 });
    assert.equal(lines.length, 3);
  });

  test("refuses a bad budget, mode or move, and a finished game", async () => {
    for (const [query, status, code] of [
      [{ ms: 5001 }, 400, "bad_request"],
      [{ ms: 30_001, deep: true }, 400, "bad_request"],
      [{ lines: 0 }, 400, "bad_request"],
      [{ lines: 21 }, 400, "bad_request"],
      [{ ms: -1 }, 400, "bad_request"],
      [{ ms: "soon" }, 400, "bad_request"],
      [{ mode: "chess" }, 400, "bad_mode"],
      [{ moves: "e5 a1" }, 422, "wrong_board"],
      [{ mode: "classic", moves: X_WINS }, 409, "game_over"],
    ]) {
      await assertProblem(api.send("GET", analysisPath(query)), status, code);
    }
  });
});

describe("in mid-thought", () => {
  /**
   * Has the strongest bot think, and calls `interrupt` meanwhile. If the bot has answered by then
   * after all, as it can on a busy machine, it starts again with a new game.
   */
  const interruptThought = (interrupt) =>
    until(async () => {
      const table = await againstBot({ mode: "ultimate", level: 6 });
      await exchange(table, "e5");
      const { ply, version } = await table.play(table.game.legal[0]);
      const isThinking = async () => (await metric(server, THINKING)) === 1;
      await until(async () => (await isThinking()) || (await table.read()).ply > ply, "a thought");
      return (await interrupt(table, version)) && table;
    }, "a thought to be interrupted");

  const byAction = (action) => async (table, version) =>
    (await table.act("x", action)).version === version + 1;

  test("after a takeback, the bot answers the new move and never the old one", async () => {
    const table = await interruptThought(byAction("takeback"));
    const { legal } = await table.play(table.game.legal.at(-1));
    const { version } = table.game;
    const game = await ourTurn(table);
    assertHas(game, { ply: 4, version: version + 1 });
    assert.ok(legal.includes(game.moves[3]));
  });

  test("after a resignation, the bot stops and adds no move", async () => {
    const table = await interruptThought(byAction("resign"));
    const resigned = table.game;
    assertHas(resigned, { ply: 3, result: resultBy("resign", "o") });
    await untilMetric(server, THINKING, 0);
    assert.deepEqual(await table.read(), resigned);
  });

  test("after kill -9, the next server's bot makes the move", async () => {
    const table = await interruptThought(async (table) => {
      await server.kill();
      await server.start();
      return (await table.read()).ply === 3;
    });
    assertHas(await ourTurn(table), { ply: 4 });
  });
});
