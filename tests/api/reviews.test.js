// Reviews: asking for one, what it finds, and what is stored.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, finishedReview, openGame, startGame } from "../support/games.js";
import { serverForFile, startServer } from "../support/server.js";
import { withReviewsHeld } from "../support/stored.js";

const server = await serverForFile({ args: ["--search-threads", "2"] });
const { api } = server;

const classic = (moves) => ({ mode: "classic", moves: moves.split(" ") });
const SLOW_LOSS = {
  moves: `a8 b4 e3 f8 h4 d2 c6 g7 a3 c8 g4 b3 e7 d3 a7 b2 d6 c9 i9 h7 e2 f5 i4 h1 e1 c7 h2 f4 i1 g1
    a2 a5 c4 g2 c5 f6 h9 e9 d9 g3`.split(/\s+/),
};

test("a game and its moves share one review, in which the losing move is a blunder", async () => {
  const table = await startGame(server);
  await table.play("a1 b2 c3 a3 b1");
  const early = api.send("POST", "/api/reviews", { game: table.id });
  await assertProblem(early, 403, "not_allowed", /once it is over/);
  await table.play("c1");

  const review = await finishedReview(api, { game: table.id });
  assertHas(review, { done: 6, total: 6, turning_point: 4, place: null });
  assertHas(review.moves[4], { move: "b1", mark: "x", value: -1, best: "c1", verdict: "blunder" });
  assertHas(review.moves[4].before, { value: 1, proven: "win" });
  assert.deepEqual(review.end, { value: -1, proven: "loss", line: [] });
  assert.deepEqual(await api.post("/api/reviews", classic("A1 B2 C3 A3 B1 C1")), review);

  const mirrored = await finishedReview(api, { ...classic("a1 b2 c3 a3 b1 c1"), first: "o" });
  assert.notEqual(mirrored.id, review.id);
  assertHas(mirrored.moves[mirrored.turning_point], { move: "b1", mark: "o" });
});

test("another move is judged by the review's measure", async () => {
  const { id } = await finishedReview(api, classic("a1 b2 c3 a3 b1 c1"));
  const path = (query) => `/api/reviews/${id}/alternative?${query}`;
  for (const [ply, move, verdict, proven] of [
    [4, "c1", "best", "win"],
    [4, "b1", "blunder", "loss"],
    [4, "a2", "blunder", "loss"],
    [3, "a2", "sound", "draw"],
    [5, "a2", "blunder", "loss"],
    [0, "b2", "sound", "draw"],
  ]) {
    const tried = await api.get(path(`ply=${ply}&move=${move}`));
    assertHas(tried, { move, proven });
    assert.equal(tried.line[0], move);
    // Which of several drawing moves is called the best is the engine's own affair.
    assert.equal(
      proven === "draw" ? tried.verdict.replace("best", "sound") : tried.verdict,
      verdict,
    );
  }
  await assertProblem(api.send("GET", path("ply=4&move=b2")), 422, "cell_taken");
  await assertProblem(api.send("GET", path("ply=6&move=a2")), 400, "bad_request", /ply/);
  await assertProblem(api.send("GET", path("move=a2")), 400, "bad_request", /ply/);
});

test("given moves and a Swap2 opening are not judged, and a resignation has no turning point", async () => {
  const given = await startGame(server, { moves: ["b2", "a2"] });
  await given.play("a1");
  await given.act("o", "resign");
  const swap2 = await startGame(server, { mode: "gomoku", opening: "swap2" });
  await swap2.play("a1 h8 o1");
  await swap2.act("o", "choice", { choice: "x" });
  await swap2.act("o", "resign");

  const [fromGiven, fromSwap2] = [
    await finishedReview(api, { game: given.id }),
    await finishedReview(api, { game: swap2.id }),
  ];
  const unjudged = ({ moves }) => moves.map(({ verdict }) => verdict === "opening");
  assert.deepEqual(unjudged(fromGiven), [true, true, false]);
  assert.deepEqual(unjudged(fromSwap2), [true, true, true]);
  assertHas(fromGiven, { turning_point: null });
  assertHas(fromGiven.end, { proven: "loss" });
  const asMoves = await api.post("/api/reviews", { ...classic("b2 a2 a1"), start_ply: 2 });
  assert.equal(asMoves.id, fromGiven.id);
});

test("a request that names no game to review says why", async () => {
  const waiting = await openGame(server);
  const aborted = await openGame(server);
  await aborted.act("x", "abort");
  for (const [fields, ...problem] of [
    [{}, 400, "bad_request", /"game" or "moves"/],
    [{ moves: [] }, 400, "bad_request", /no move/],
    [{ moves: "e5" }, 400, "bad_request", /array/],
    [{ game: aborted.id }, 400, "bad_request", /no move/],
    [{ game: aborted.id, mode: "classic" }, 400, "bad_request", /any other/],
    [{ game: null }, 400, "bad_request", /"game"/],
    [{ game: waiting.id }, 403, "not_allowed"],
    [{ game: "nothing" }, 404, "not_found"],
    [{ mode: "chess", moves: ["e4"] }, 400, "bad_mode"],
    [{ ...classic("b2"), start_ply: 2 }, 400, "bad_request", /start_ply/],
    [classic("b2 b2"), 422, "cell_taken", /Move 2/],
  ]) {
    await assertProblem(api.send("POST", "/api/reviews", fields), ...problem);
  }
  for (const id of ["0123456789abcdef", "x".repeat(99), "%C3%A9"])
    await assertProblem(api.send("GET", `/api/reviews/${id}`), 404, "not_found");
});

test("a stored review is shown as it was found, and a damaged one is worked out again", async () => {
  const review = await finishedReview(api, classic("c3"));
  const store = (findings) =>
    server.sql("UPDATE reviews SET findings = $2 WHERE id = $1", [review.id, findings]);

  await store("e 700 0 4\ne 50 0 0 4\n");
  const { moves } = await api.post("/api/reviews", classic("c3"));
  assertHas(moves[0], { value: -0.7, proven: null, best: "a1", verdict: "blunder" });

  for (const damaged of ["", "e 0 0 9\ne 0 0 0\n", "e 0 0 4\ne 0 0\n"]) {
    await store(damaged);
    await assertProblem(api.send("GET", `/api/reviews/${review.id}`), 500, "internal");
    assert.deepEqual(await finishedReview(api, classic("c3")), review);
  }
});

test("another server finishes a dead one's review, and finds the same", async (t) => {
  const whole = await finishedReview(api, SLOW_LOSS);
  assert.equal(whole.moves[whole.turning_point].mark, "x");
  assert.match(whole.moves[whole.turning_point].verdict, /mistake|blunder/);

  await server.sql("DELETE FROM reviews");
  const first = await startServer({ database: server.database });
  t.after(() => first.running && first.kill());
  let review;
  const follow = async (wanted) => {
    while (!wanted()) {
      const { id, tag } = review;
      review = await api.get(`/api/reviews/${id}?after=${tag}&wait=30`);
      assert.notEqual(review.tag, tag, "The review has stalled.");
    }
  };
  await withReviewsHeld(
    server,
    async () => {
      review = await first.api.post("/api/reviews", SLOW_LOSS);
      await follow(() => review.done > 0);
      await first.kill();
    },
    "OLD.done > 0",
  );
  assertHas(review, { status: "running", turning_point: null });
  assert.deepEqual(
    review.moves.map(({ verdict }) => verdict !== null),
    review.moves.map((_, ply) => ply >= review.total - review.done),
  );

  await server.sql("UPDATE reviews SET held_until_ms = 1 WHERE held_until_ms > 0");
  await follow(() => review.status === "finished");
  assert.deepEqual(review, whole);
});
