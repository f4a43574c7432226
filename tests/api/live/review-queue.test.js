// The queue of reviews: its order, its bounds, and following a place in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, finishedReview } from "../../support/games.js";
import { serverForFile } from "../../support/server.js";
import { openTopicSocket } from "../../support/socket.js";
import { withReviewsHeld } from "../../support/stored.js";
import { together } from "../../support/wait.js";

const server = await serverForFile({
  rateLimit: true,
  args: ["--search-threads", "2", "--trusted-proxy", "127.0.0.1"],
});
const { api } = server;

const classic = (moves) => ({ mode: "classic", moves: moves.split(" ") });

/** The nth of 72 different games, each quick to review. */
function quickGame(nth) {
  const cells = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"];
  const [first] = cells.splice(nth % 9, 1);
  return classic(`${first} ${cells[Math.floor(nth / 9)]}`);
}

test("a class of thirty at one address is queued fairly, and each sees its place", async () => {
  const school = api.with({ "x-forwarded-for": "198.51.100.1" });
  const eager = school.with({ authorization: `Bearer ${"e".repeat(43)}` });
  const socket = await openTopicSocket(api);
  const placeOf = async ({ id }) => (await api.get(`/api/reviews/${id}`)).place;

  await withReviewsHeld(server, async () => {
    const own = [];
    for (let nth = 30; nth < 33; nth++) own.push(await eager.post("/api/reviews", quickGame(nth)));
    const pupil = await school.post("/api/reviews", quickGame(0));
    assertHas(pupil, { status: "waiting", place: 2, done: 0, end: null });
    assertHas(pupil.moves[0], { move: "a1", verdict: null, value: null, best: null });
    const early = api.send("GET", `/api/reviews/${pupil.id}/alternative?ply=0&move=b2`);
    await assertProblem(early, 409, "not_started");

    const pupils = await together(30, (nth) => school.post("/api/reviews", quickGame(nth)));
    const places = await Promise.all([...pupils, ...own].map(placeOf));
    assert.deepEqual(
      places.sort((a, b) => a - b),
      Array.from({ length: 33 }, (_, index) => index + 1),
    );

    // However slowly they asked, it is now the moment at which the first did.
    await server.sql(`UPDATE reviews SET turn_at_ms = turn_at_ms + steady_ms()
      - (SELECT min(turn_at_ms) FROM reviews) WHERE turn_at_ms IS NOT NULL`);
    const stranger = await api.post("/api/reviews", quickGame(40));
    assert.equal(stranger.place, 2);
    socket.send({ type: "subscribe", topic: `review:${own[2].id}` });
    await socket.inbox.next(({ review }) => review.status === "waiting");
  });
  while ((await socket.next("review")).review.status !== "finished");
  await socket.close();
  await together(33, (nth) => finishedReview(api, quickGame(nth)));
});

test("the queue and the stored reviews are bounded", async () => {
  const known = await finishedReview(api, classic("b2"));
  const copy = (count, changes) =>
    server.sql(
      `INSERT INTO reviews SELECT (jsonb_populate_record(r, $3::jsonb || jsonb_build_object(
         'id', 'copy' || gen_random_uuid()))).* FROM reviews r, generate_series(1, $2) WHERE id = $1`,
      [known.id, count, changes],
    );
  const other = api.with({ "x-forwarded-for": "198.51.100.2" });

  await withReviewsHeld(server, async () => {
    const { id } = await other.post("/api/reviews", classic("a1"));
    const [{ asker_group }] = await server.sql("SELECT * FROM reviews WHERE id = $1", [id]);
    const queued = { turn_at_ms: 1, held_until_ms: 0 };
    await copy(119, { ...queued, asker_group });
    const refused = other.send("POST", "/api/reviews", classic("a2"));
    await assertProblem(refused, 503, "unavailable", /from your address/);
    await api.post("/api/reviews", classic("a2"));
    await copy(879, queued);
    await assertProblem(api.send("POST", "/api/reviews", classic("a3")), 503, "unavailable");
    assert.deepEqual(await other.post("/api/reviews", classic("b2")), known);
    await server.sql("DELETE FROM reviews WHERE id LIKE 'copy%'");
  });

  await copy(10_000, { asked_at_ms: 1 });
  for (const moves of ["a1", "a2", "a3"]) await finishedReview(api, classic(moves));
  const counts = "SELECT count(*)::int AS stored, count(asker_group)::int AS askers FROM reviews";
  assert.deepEqual(await server.sql(counts), [{ stored: 10_000, askers: 0 }]);
  assert.deepEqual(await api.get(`/api/reviews/${known.id}`), known);
  await server.sql("DELETE FROM reviews WHERE id LIKE 'copy%'");
});
