// The Swap2 opening, and everything that must come out right across a swap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { assertHas, openGame, resultBy, startGame } from "../support/games.js";
import { untilPolling } from "../support/metrics.js";
import { profilePath } from "../support/players.js";
import { serverForFile } from "../support/server.js";
import { within } from "../support/wait.js";

const server = await serverForFile();
const SWAP2 = { mode: "standard", opening: "swap2" };

/** A game in which the opener has placed three marks. */
async function opened(fields) {
  const table = await startGame(server, { ...SWAP2, ...fields });
  await table.play("h8 a1 i8");
  return table;
}

/** The seat that must act chooses, and the table's clients follow their players. */
async function choose(table, choice) {
  const { players } = await table.act(table.game.turn, "choice", { choice });
  if (players.x.id !== table.x.player.id) [table.x, table.o] = [table.o, table.x];
  return table.game;
}

test("the opener places three marks, and then a choice is due", async () => {
  const table = await startGame(server, SWAP2);
  for (const [ply, move] of ["h8", "a1", "i8"].entries()) {
    assertHas(table.game, { opening: "swap2", turn: "x", placing: 3 - ply, choices: [] });
    await assertProblem(table.attempt("o", "moves", { move: "o15" }), 409, "not_your_turn");
    await assertProblem(table.attempt("x", "choice", { choice: "x" }), 403, "not_allowed");
    await table.play(move);
  }
  assertHas(table.game, { turn: "o", placing: 0, choices: ["x", "o", "more"], legal: [] });
  assert.equal(table.game.board.at(-1)[0], "o");
  for (const side of "xo") {
    await assertProblem(table.attempt(side, "moves", { move: "b2" }), 409, "choice_due");
  }
  await assertProblem(table.attempt("x", "choice", { choice: "x" }), 409, "not_your_turn");
  await assertProblem(table.attempt("o", "choice", { choice: "both" }), 400, "bad_request");
  assert.match(await server.api.get(`${table.path}?format=text`), /to choose x, o or more/);
  const { your_turn } = await table.o.get("/api/me/inbox");
  assert.equal(your_turn[0].id, table.id);
});

test("a wait for a turn ends when the seats are exchanged", async () => {
  const table = await opened();
  const [opener, chooser] = [table.x, table.o];
  const path = `${table.path}?turn=x&wait=55`;
  const early = server.api.get(path);
  await untilPolling(server, 1);
  await choose(table, "x");
  assertHas(await within(early, "the swap"), { swapped: true, turn: "o" });

  // The opener asks too late to see it happen. The chooser really is X, and waits.
  assertHas(await within(opener.get(path), "the swap"), { swapped: true, turn: "o" });
  const rightful = chooser.get(path);
  await untilPolling(server, 1);
  await table.play("o1");
  assertHas(await rightful, { turn: "x" });
});

for (const [first, choices, swapped] of [
  ["x", "x", true],
  ["x", "o", false],
  ["x", "more x", false],
  ["x", "more o", true],
  ["o", "x", false],
  ["o", "more x", true],
]) {
  test(`with ${first} first, choosing ${choices} ${swapped ? "swaps" : "keeps"} the seats`, async () => {
    const table = await opened({ first });
    const [second, opener] = [table.game.turn, table[first]];
    for (const choice of choices.split(" ")) {
      if ((await choose(table, choice)).placing === 0) break;
      assertHas(table.game, { turn: second, placing: 2, choices: [] });
      assertHas(await table.play("a3 j8"), { turn: first, choices: ["x", "o"], legal: [] });
      await assertProblem(table.attempt(first, "choice", { choice: "more" }), 403, "not_allowed");
    }
    assertHas(await table.read(), { turn: second, choices: [], swapped });
    assert.equal(table.game.players[swapped ? second : first].id, opener.player.id);

    // The opener's own marks are still theirs to send again.
    const { version } = table.game;
    assertHas(await opener.post(`${table.path}/moves`, { move: "a1", ply: 1 }), { version });

    await table.play("o1");
    await table.act("x", "resign");
    for (const side of "xo") await table.act(side, "rematch");
    const next = (await table.next()).game;
    assertHas(next, { opening: "swap2", placing: 3 });
    assert.notEqual(next.players[next.turn].id, opener.player.id, "the other player opens next");
  });
}

test("the result, the ratings and the series follow the players", async () => {
  let table = await opened();
  const chooser = table.o;
  await choose(table, "x");
  const game = await table.play("a3 j8 a5 k8 a7 l8");
  assert.equal(game.result.winner, "x");
  assert.ok(game.ratings.x.after > 1500);
  assertHas((await server.api.get(profilePath(chooser))).stats[0], { wins: 1, losses: 0 });

  for (const side of "xo") await table.act(side, "rematch");
  table = await table.next();
  assertHas(await table.play("h8 a1 i8"), { series: { x: 1, o: 0, draws: 0 } });
  assertHas(await choose(table, "x"), { series: { x: 0, o: 1, draws: 0 } });
  assertHas(await table.read(), { series: { x: 0, o: 1, draws: 0 } });
  assert.equal(table.game.players.o.id, chooser.player.id);
});

test("clocks start once both have acted, and go with their players", async () => {
  const table = await opened({ clock: { initial: 600, increment: 100 } });
  assertHas(table.game.clock, { running: null, x_ms: 600_000, o_ms: 600_000 });
  assertHas((await choose(table, "more")).clock, { running: "o" });
  assertHas((await table.play("a3 j8")).clock, { running: "x" });
  const placers = table.game.clock.o_ms;
  assert.ok(placers > 700_000);

  const { clock } = await choose(table, "o");
  assertHas(clock, { running: "o", x_ms: placers });
  assert.ok(clock.o_ms <= 700_000);
});

test("a chooser who runs out of time loses", async () => {
  const table = await opened({ clock: { initial: 600 } });
  await choose(table, "more");
  await table.play("a3 j8");
  await server.sql("UPDATE games SET x_left_ms = -9000, check_at_ms = 1 WHERE id = $1", [table.id]);
  const game = await table.until(({ status }) => status === "finished");
  assertHas(game, { result: resultBy("timeout", "o"), choices: [], placing: 0 });
});

test("a game can be aborted until the second player has acted", async () => {
  const early = await opened();
  assertHas(early.game, { can_abort: true });
  assertHas(await early.act("o", "resign"), { status: "aborted", ratings: null, choices: [] });

  const late = await opened();
  assertHas(await choose(late, "o"), { can_abort: false });
  await assertProblem(late.attempt("x", "abort"), 409, "too_late");
});

test("a takeback never reaches into the opening, and no offer outlives a swap", async () => {
  const table = await opened();
  await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed");
  await table.act("x", "draw");
  assertHas((await choose(table, "x")).offers, { draw: null });
  await table.play("a3");
  await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed");
  await table.act("o", "takeback");
  assertHas(await table.act("x", "takeback"), { ply: 3, turn: "o", choices: [], swapped: true });
});

test("a local game's labels change sides", async () => {
  const table = await opened({ opponent: "local", labels: { x: "Ada", o: "Lin" } });
  assertHas(await choose(table, "x"), { labels: { x: "Lin", o: "Ada" }, turn: "o" });
  assertHas(await table.play("a3 j8"), { ply: 5 });
});

test("the bot opens, and chooses", async () => {
  const bot = { ...SWAP2, opponent: "bot", level: 2 };
  const [opening, choosing] = await Promise.all([
    startGame(server, { ...bot, mark: "o" }),
    opened(bot),
  ]);
  const awaitsPerson = (game) => !game.players[game.turn].bot;
  assertHas(await opening.until(awaitsPerson), { ply: 3, choices: ["x", "o", "more"] });
  await opening.act("o", "choice", { choice: "more" });
  await opening.play(opening.game.legal.slice(0, 2).join(" "));
  const chosen = await opening.until(awaitsPerson);
  assertHas(chosen, { choices: [], placing: 0, ply: chosen.players.x.bot ? 5 : 6 });

  const answer = await choosing.until(awaitsPerson);
  const expected = { 3: [true, []], 4: [false, []], 5: [false, ["x", "o"]] }[answer.ply];
  assert.deepEqual([answer.swapped, answer.choices], expected);
});

test("a seek is paired only with the same opening, and other games cannot have it", async () => {
  const seek = (fields) => openGame(server, { mode: "renju", opponent: "anyone", ...fields });
  const waiting = await seek({ opening: "swap2" });
  assertHas((await seek({ opening: null })).game, { status: "waiting", opening: null });
  assertHas((await seek({ opening: "swap2" })).game, { id: waiting.id, status: "playing" });

  for (const fields of [{ opening: "swap2" }, { mode: "gomoku", opening: "pro" }]) {
    await assertProblem(server.api.send("POST", "/api/games", fields), 400, "bad_request", /open/);
  }
  const plain = await startGame(server, { mode: "gomoku" });
  await assertProblem(plain.attempt("x", "choice", { choice: "x" }), 403, "not_allowed");
});
