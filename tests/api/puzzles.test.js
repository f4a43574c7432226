// Handing out puzzles, judging tries, and rating them. tests/unit/ checks the stock and the proofs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { setDatabaseTime } from "../faults/time.js";
import { assertProblem, Client } from "../support/client.js";
import { profilePath } from "../support/players.js";
import { openPuzzle, pickPuzzles, pickPuzzleWith } from "../support/puzzles.js";
import { serverForFile } from "../support/server.js";
import { together, until } from "../support/wait.js";

const DAY_MS = 24 * 60 * 60 * 1000;

const server = await serverForFile({ rateLimit: true });
const second = await serverForFile({
  database: server.database,
  args: ["--invitation", "open-sesame-now"],
});
const { api } = server;

const MODES = (await api.get("/api/puzzles")).modes.map(({ mode }) => mode);
/** Each test takes its own, since a try changes a puzzle's rating. */
const fresh = await pickPuzzles(server, "gravity", 3, 12);

const ratingOf = async (exercise) => (await api.get(exercise.path)).rating;
const recordOf = async (player) => (await api.get(profilePath(player))).puzzles;

/** Sets the database's clock to noon, so many days from today. */
const today = Math.floor(Date.now() / DAY_MS);
const goToDay = (days) => setDatabaseTime(server.database, (today + days + 0.5) * DAY_MS);

// Days in a row are part of a solver's record, so none may end under a test.
await goToDay(0);

describe("a puzzle", () => {
  test("is its position and a few facts, none of which gives the answer away", async () => {
    assert.deepEqual([...MODES].sort(), ["gomoku", "gravity", "qubic", "renju", "ultimate"]);
    for (const mode of MODES) {
      const { id, url, plies, rating, date, ...rest } = await api.get(
        `/api/puzzles/next?mode=${mode}`,
      );
      const query = `mode=${mode}&first=${rest.first}&moves=${rest.moves}`;
      assert.deepEqual(rest, await api.get(`/api/position?${query}`));
      assert.equal(url, `${server.url}/puzzles/${id}`);
    }
  });

  test("has a page, whose preview names the game and the length", async () => {
    const page = await api.get(`/puzzles/${fresh[0].id}`);
    assert.match(page, /og:title" content="[^"]+ puzzle: win in 2"/);
    assert.ok(page.includes(`og:url" content="${fresh[0].puzzle.url}"`));
    assert.equal((await api.send("GET", "/puzzles/nothing")).status, 404);
  });

  test("that is not there, or on a closed site, is refused with the cause", async () => {
    await assertProblem(api.send("GET", "/api/puzzles/nothing"), 404, "not_found", /nothing/);
    for (const path of ["/api/puzzles", "/api/puzzles/daily", "/api/puzzles/next"]) {
      await assertProblem(api.send("GET", `${path}?mode=classic`), 404, "not_found", /no puzzles/);
      await assertProblem(api.send("GET", `${path}?mode=chess`), 400, "bad_mode");
      await assertProblem(second.api.send("GET", path), 403, "not_allowed");
    }
    await assertProblem(second.api.send("POST", `${fresh[0].path}/hint`), 403, "not_allowed");
    await assertProblem(api.send("GET", "/api/puzzles/next?rating=0"), 400, "bad_request");
    const { headers } = await api.send("DELETE", "/api/puzzles/daily");
    assert.equal(headers.allow, "GET, HEAD, OPTIONS");
  });
});

describe("the next puzzle", () => {
  const meanOf = async (client, query = "") => {
    const drawn = await together(8, () => client.get(`/api/puzzles/next?mode=gravity${query}`));
    return drawn.reduce((sum, { rating }) => sum + rating, 0) / drawn.length;
  };

  test("suits the player's rating, or the one that is asked for", async () => {
    const player = await api.newPlayer();
    await fresh.pop().solve(player);
    const rate = (rating) =>
      server.sql("UPDATE solvers SET rating = $2, deviation = 60 WHERE player_id = $1", [
        player.player.id,
        rating,
      ]);
    await rate(700);
    const weak = await meanOf(player);
    await rate(2400);
    const strong = await meanOf(player);
    assert.ok(weak < 1000 && strong > weak + 500, `${weak}, ${strong}`);
    assert.ok((await meanOf(player, "&rating=700")) < 1000);
  });

  test("is never one that the player has tried, while another is left", async () => {
    const player = await api.newPlayer();
    const { puzzles } = await api.get("/api/puzzles?mode=qubic");
    const [last, first, ...others] = puzzles.map(({ id }) => id);
    await player.post(`/api/puzzles/${first}/hint`);
    await server.sql("INSERT INTO first_tries SELECT $1, unnest($2::text[]), 'failed', 0, 0", [
      player.player.id,
      others,
    ]);
    const next = () => player.get("/api/puzzles/next?mode=qubic");
    assert.deepEqual(new Set((await together(5, next)).map(({ id }) => id)), new Set([last]));
    assert.notEqual((await player.get(`/api/puzzles/next?mode=qubic&except=${last}`)).id, last);
    await player.post(`/api/puzzles/${last}/hint`);
    assert.equal((await next()).mode, "qubic");
  });
});

describe("a try", () => {
  test("is played out move by move to a win, in every mode and with no token", async () => {
    for (const mode of MODES) {
      const [exercise] = await pickPuzzles(server, mode, 5, 1);
      const { line, puzzle } = exercise;
      for (const ply of [1, 3]) {
        const { status, reply, plies, theme } = await exercise.attempt(api, line.slice(0, ply));
        assert.deepEqual([status, reply, plies, theme], ["continue", line[ply], 6 - ply, null]);
      }
      const { status, reply, position, rated, progress } = await exercise.solve(api);
      assert.deepEqual([status, reply, rated, progress], ["solved", null, false, null]);
      assert.equal(position.result.winner, puzzle.turn);
    }
  });

  test("that fails has a refutation, which wins for the other side if it says so", async () => {
    const { exercise, move, verdict } = await pickPuzzleWith(
      server,
      "gravity",
      3,
      ({ failing }) => failing === "loses",
    );
    const { first, moves, turn } = exercise.puzzle;
    const all = [...moves, move, ...verdict.refutation];
    const { result } = await api.get(`/api/position?mode=gravity&first=${first}&moves=${all}`);
    assert.deepEqual([verdict.status, result.winner], ["failed", turn === "x" ? "o" : "x"]);
  });

  test("can be made with curl alone, by the commands that each answer prints", async () => {
    const { path, line } = fresh[0];
    const curl = async (text, move) => {
      const command = /^curl (.*)$/m.exec(text)[1].replace("MOVE", move);
      return (await promisify(execFile)("sh", ["-c", `curl -s --noproxy '*' ${command}`])).stdout;
    };
    const posed = await api.get(`${path}?format=text`);
    assert.match(posed, /to move\.\nWin in 2 moves\./);
    const answered = await curl(posed, line[0]);
    assert.match(answered, new RegExp(`played ${line[1]}\\.[^]*Right so far.\nWin in 1 move\\.`));
    const solved = await curl(answered, line[2]);
    assert.match(solved, /wins\.\nSolved\.\nFor another:\n/);
    assert.match(await curl(solved), /^Puzzle \w+, rated \d+\nGravity\n/);

    const { move } = await fresh[0].firstMove(({ status }) => status === "failed");
    const failed = await curl(posed, move);
    assert.match(failed, /^Failed: that move .*\nThe refutation: \w+/m);
    assert.equal(await curl(failed, line[0]), answered);
    assert.match(await api.post(`${path}/hint?format=text`), new RegExp(`^Try ${line[0]}\\.`));
    assert.ok((await api.post(`${path}/solution?format=text`)).includes(line.join(" ")));
  });

  test("that is malformed or illegal is refused with its cause, and is not rated", async () => {
    const exercise = fresh.pop();
    const { path, line, puzzle } = exercise;
    const player = await api.newPlayer();
    const { position } = await exercise.attempt(api, [line[0]]);
    const afterFirst = `mode=gravity&first=${puzzle.first}&moves=${position.moves.slice(0, -1)}`;
    const { legal } = await api.get(`/api/position?${afterFirst}`);
    const weak = legal.find((cell) => cell[0] !== line[1][0] && cell[0] !== line[2][0]);
    const third = legal.find((cell) => cell !== weak);

    for (const [body, status, code, detail] of [
      [{}, 400, "bad_request", /end with your own move/],
      [{ moves: line.slice(0, 2) }, 400, "bad_request", /end with your own move/],
      [{ moves: line[0] }, 400, "bad_request", /array/],
      [{ moves: [1] }, 400, "bad_request", /string/],
      [{ move: line[0] }, 400, "bad_request", /move/],
      [{ moves: ["z99"] }, 400, "bad_cell", /^Move 1: "z99"/],
      [{ moves: [puzzle.moves[0]] }, 422, "cell_taken", /\w/],
      [{ moves: [line[0], weak, third] }, 400, "bad_request", /repl/],
      [{ moves: [...line, weak, weak] }, 409, "game_over", /\w/],
    ]) {
      await assertProblem(player.send("POST", `${path}/attempts`, body), status, code, detail);
    }
    const solved = { moves: line };
    const send = (client, end) => client.send("POST", `${path}/${end}`, solved);
    await assertProblem(send(player, "attempts?format=xml"), 400, "bad_request", /format/);
    await assertProblem(send(player, "hint"), 400, "bad_request", /site's reply/);
    await assertProblem(
      send(new Client(server.url, { token: "x" }), "attempts"),
      401,
      "unauthorized",
    );
    assert.equal(await recordOf(player), null);
    assert.equal((await exercise.solve(player)).rated, true);
  });
});

describe("ratings", () => {
  test("a first try moves both ratings, and no later or unfinished try does", async () => {
    const [won, lost] = fresh.splice(-2);
    const player = await api.newPlayer();
    const begun = await won.attempt(player, won.line.slice(0, 1));
    assert.deepEqual([begun.rated, begun.progress.first_try], [false, null]);

    const { rated, progress } = await won.solve(player);
    const { rating_change: gain } = progress.first_try;
    assert.ok(rated && gain > 0 && (await ratingOf(won)) < won.puzzle.rating);
    assert.deepEqual([progress.solver.rating, progress.solver.streak], [1500 + gain, 1]);
    assert.deepEqual(await player.get(`${won.path}/attempts`), progress);

    const failure = (await lost.fail(player)).progress;
    assert.ok(failure.first_try.rating_change < 0 && (await ratingOf(lost)) > lost.puzzle.rating);
    const { tried, solved, streak, best_streak } = failure.solver;
    assert.deepEqual([tried, solved, streak, best_streak], [2, 1, 0, 1]);

    const before = [await ratingOf(won), await ratingOf(lost)];
    const again = [await won.fail(player), await lost.solve(player)];
    assert.deepEqual([again[0].rated, again[1].rated, again[1].progress], [false, false, failure]);
    assert.deepEqual([await ratingOf(won), await ratingOf(lost)], before);
    assert.deepEqual(await recordOf(player), failure.solver);
  });

  test("tries that arrive together at two servers are each rated once", async () => {
    const exercises = fresh.splice(-3);
    const player = await api.newPlayer();
    const answers = await together(18, (index) =>
      exercises[index % 3].solve(index % 2 ? player : player.at(second.url)),
    );
    const changes = answers.filter((it) => it.rated).map((it) => it.progress.first_try);
    const { rating, tried, streak } = await recordOf(player);
    assert.deepEqual([changes.length, tried, streak], [3, 3, 3]);
    assert.equal(rating, 1500 + changes.reduce((sum, it) => sum + it.rating_change, 0));
  });

  test("thirty behind one address all get their answers, and each moves the puzzle", async () => {
    const exercise = fresh.pop();
    const players = await together(30, () => api.newPlayer());
    const answers = await Promise.all(
      [...players, ...Array(30).fill(api)].map((it) => exercise.solve(it)),
    );
    assert.equal(answers.filter(({ rated }) => rated).length, 30);

    // Each new solver is worth the same, so a lost update would give two of them one rating.
    const [{ count }] = await server.sql(
      "SELECT count(DISTINCT rating)::int FROM solvers JOIN first_tries USING (player_id) WHERE puzzle = $1",
      [exercise.id],
    );
    assert.equal(count, 30);
  });

  test("a slower win is not called wrong, and the try is still open", async () => {
    const { exercise, move } = await pickPuzzleWith(server, "gravity", 3, (it) => it.slower);
    const player = await api.newPlayer();
    const { status, reply, rated, plies, position } = await exercise.attempt(player, [move]);
    assert.deepEqual([status, reply, rated, plies > 3], ["continue", null, false, true]);
    assert.deepEqual(position.moves, exercise.puzzle.moves);

    // A client that knows nothing of `slower` is told what to do, with or without the null.
    const other = position.legal.find((cell) => cell !== move);
    for (const moves of [
      [move, reply, other],
      [move, other],
    ]) {
      const refused = player.send("POST", `${exercise.path}/attempts`, { moves });
      await assertProblem(refused, 400, "bad_request", /no reply/);
    }
    assert.equal((await exercise.solve(player)).progress.first_try.outcome, "solved");
  });

  test("a hint makes a puzzle unrated, and the solution counts as a failure", async () => {
    const [hinted, revealed] = fresh.splice(-2);
    const player = await api.newPlayer();
    const before = await ratingOf(hinted);
    const hint = await player.post(`${hinted.path}/hint`, { moves: hinted.line.slice(0, 2) });
    assert.deepEqual([hint.move, hint.rated], [hinted.line[2], false]);
    const { rated, progress } = await hinted.solve(player);
    assert.deepEqual([rated, progress.first_try], [false, { outcome: "hinted", rating_change: 0 }]);
    assert.deepEqual([progress.solver.rating, progress.solver.streak], [1500, 0]);
    assert.equal(await ratingOf(hinted), before);

    const solution = await player.post(`${revealed.path}/solution`);
    assert.deepEqual([solution.line, solution.rated], [revealed.line, true]);
    assert.ok(solution.progress.solver.rating < 1500);
    assert.deepEqual((await revealed.solve(player)).progress, solution.progress);
  });

  test("a bot's try leaves the puzzle alone, and a banned player's is refused", async () => {
    const exercise = fresh.pop();
    const [bot, banned] = [await api.newPlayer({ name: "Robo", bot: true }), await api.newPlayer()];
    await server.sql("UPDATE players SET banned = true WHERE id = $1", [banned.player.id]);
    const refused = banned.send("POST", `${exercise.path}/attempts`, { moves: exercise.line });
    await assertProblem(refused, 403, "banned");
    const before = await ratingOf(exercise);
    assert.equal((await exercise.fail(bot)).rated, true);
    assert.equal(await ratingOf(exercise), before);
  });
});

test("tries are in a player's download, and go with the player", async () => {
  const player = await api.newPlayer();
  await fresh[0].solve(player);
  const { puzzle_record, puzzle_tries } = await player.get("/api/me/export");
  assert.deepEqual([puzzle_record[0].solved, puzzle_tries[0].puzzle], [1, fresh[0].id]);

  await player.delete("/api/me");
  const left = await server.sql(
    "SELECT FROM solvers WHERE player_id = $1 UNION ALL SELECT FROM first_tries WHERE player_id = $1",
    [player.player.id],
  );
  assert.deepEqual(left, []);
});

test("a guest who has tried a puzzle is not idle", async () => {
  const [solver, idle] = [await api.newPlayer(), await api.newPlayer()];
  await fresh[0].solve(solver);
  await server.sql(
    "UPDATE players SET created_at = now() - interval '40 days' WHERE id = ANY ($1)",
    [[solver.player.id, idle.player.id]],
  );
  await serverForFile({ database: server.database, args: ["--forget-guests", "30"] });
  await until(async () => (await idle.send("GET", "/api/me")).status === 401, "the idle one to go");
  assert.equal((await recordOf(solver)).solved, 1);
});

// It comes last, since it changes the day.
test("each day has one puzzle for everyone on every server, and days in a row count", async () => {
  const player = await api.newPlayer();
  const [ids, days] = [new Set(), []];
  for (const day of [1, 2, 3, 5]) {
    await goToDay(day);
    const daily = await api.get("/api/puzzles/daily");
    const elsewhere = await player.at(second.url).get("/api/puzzles/daily?mode=ultimate");
    assert.deepEqual({ ...elsewhere, url: daily.url }, daily);
    assert.equal(Date.parse(daily.date), (today + day) * DAY_MS);
    ids.add(daily.id);

    const exercise = await openPuzzle(server, daily.id);
    const before = (await player.get(`${exercise.path}/attempts`)).solver.days;
    await exercise.solve(player);
    days.push([before, (await exercise.solve(player)).progress.solver.days].join(" to "));
  }
  assert.deepEqual([ids.size, days], [4, ["0 to 1", "1 to 2", "2 to 3", "0 to 1"]]);
  assert.equal((await api.get(`/api/puzzles/${[...ids][0]}`)).date, null);
});
