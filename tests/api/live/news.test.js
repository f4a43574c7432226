// Requests that say what they mean, and what a game tells its players besides the moves.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, startGame, X_WINS } from "../../support/games.js";
import { serverForFile } from "../../support/server.js";
import { openTopicSocket } from "../../support/socket.js";

const server = await serverForFile();

async function after(moves, fields) {
  const table = await startGame(server, fields);
  await table.play(moves);
  return table;
}

describe("accept", () => {
  for (const [offer, moves, agreed] of [
    ["draw", "b2 a1", (game) => game.result?.reason === "agreement"],
    ["takeback", "b2 a1", (game) => game.ply === 1],
    ["rematch", X_WINS, (game) => game.rematch !== null],
  ]) {
    test(`takes the other side's ${offer}, and never offers one`, async () => {
      const table = await after(moves);
      const accept = (side) => table.attempt(side, offer, { accept: true });
      await assertProblem(accept("x"), 409, "no_offer");
      await table.act("o", offer);
      await assertProblem(accept("o"), 409, "no_offer");
      const { version } = await table.decline("o", offer);
      await assertProblem(accept("x"), 409, "no_offer");
      assert.equal((await table.read()).version, version);

      await table.act("o", offer);
      assert.ok(agreed(await table.act("x", offer, { accept: true })));
    });
  }

  test("of a takeback does not take the draw that replaced it", async () => {
    const table = await after("b2 a1");
    await table.act("o", "draw");
    await assertProblem(table.attempt("x", "takeback", { accept: true }), 409, "no_offer");
    await assertProblem(table.attempt("x", "draw", { accept: "yes" }), 400, "bad_request");
    assertHas(await table.read(), { status: "playing" });
  });
});

describe("a move that offers a draw", () => {
  test("leaves the offer standing until the other side moves", async () => {
    const table = await after("b2 a1");
    await table.act("x", "draw");
    await table.act("x", "moves", { move: "c3", offer: "draw" });
    assert.deepEqual([table.game.offers.draw, table.game.last_offer], ["x", null]);
    await table.play("a3");
    assert.equal(table.game.offers.draw, null);
    assertHas(await table.read(), {
      last_offer: { offer: "draw", from: "x", outcome: "declined" },
    });
  });

  test("is a new offer, and no acceptance of the other side's", async () => {
    const table = await after("b2 a1");
    await table.act("o", "draw");
    await table.act("x", "moves", { move: "c3", offer: "draw" });
    assert.deepEqual([table.game.status, table.game.offers.draw], ["playing", "x"]);
  });

  test("can come by the socket", async () => {
    const table = await after("b2 a1");
    const socket = await openTopicSocket(table.x);
    socket.send({ type: "move", game: table.id, move: "c3", offer: "draw" });
    assert.equal((await table.until(({ ply }) => ply === 3)).offers.draw, "x");
    socket.close();
  });

  test("offers nothing if it is refused or ends the game, and no other offer is taken", async () => {
    const table = await after("a1 a2 b2 a3");
    const move = (cell, offer) => table.attempt("x", "moves", { move: cell, offer });
    await assertProblem(move("a1", "draw"), 422, "cell_taken");
    await assertProblem(move("c3", "takeback"), 400, "bad_request");
    assert.equal((await table.read()).offers.draw, null);
    await move("c3", "draw");
    assert.deepEqual([(await table.read()).result.winner, table.game.offers.draw], ["x", null]);
  });
});

test("a game says what became of the last offer, until the next move", async () => {
  const table = await after("b2 a1 c3");
  const assertLast = async (offer, from, outcome) =>
    assertHas(await table.read(), { last_offer: { offer, from, outcome } });
  await table.act("x", "draw");
  await table.decline("x", "draw");
  await assertLast("draw", "x", "withdrawn");
  assertHas(await table.act("x", "takeback"), { last_offer: null });
  await table.decline("o", "takeback");
  await assertLast("takeback", "x", "declined");
  await table.act("x", "takeback");
  await table.act("o", "takeback");
  await assertLast("takeback", "x", "accepted");
  assertHas(await table.play("c1"), { last_offer: null });
});

describe("a game that is called off says by whom and why:", () => {
  const assertAborted = async (table, reason, by) =>
    assertHas(await table.until(({ status }) => status === "aborted"), { aborted: { reason, by } });

  const age = ({ id }) =>
    server.sql("UPDATE games SET since_at_ms = since_at_ms - $2, check_at_ms = 1 WHERE id = $1", [
      id,
      15 * 86_400_000,
    ]);

  test("a player cancelled it", async () => {
    const table = await startGame(server);
    assertHas(table.game, { aborted: null });
    await table.act("o", "abort");
    await assertAborted(table, "cancelled", "o");
  });

  test("nobody joined, or a side did not move", async () => {
    const [empty, idle] = [await openGame(server), await after("b2")];
    await Promise.all([age(empty), age(idle)]);
    await assertAborted(empty, "nobody_joined", null);
    await assertAborted(idle, "no_move", "o");
  });

  test("the invitee declined, which can be repeated", async () => {
    const invitee = await server.api.newPlayer({ name: "Unwilling" });
    const table = await openGame(server, { invitee: "Unwilling" });
    const declined = await invitee.post(`${table.path}/decline`);
    assert.deepEqual(await invitee.post(`${table.path}/decline`), declined);
    await assertAborted(table, "declined", "o");
  });

  test("a player deleted their account", async () => {
    const table = await startGame(server);
    await table.o.delete("/api/me");
    await assertAborted(table, "deleted", "o");
    assert.deepEqual(
      [table.game.players.x.deleted, table.game.players.o.deleted],
      [undefined, true],
    );
  });

  test("on one device, it was restarted or dropped in mid-game", async () => {
    const table = await after("b2 a1", { opponent: "local" });
    await table.act("x", "rematch");
    await assertAborted(table, "restarted", "x");
    const next = await table.next();
    assertHas(await next.play("b2 a1"), { can_abort: true });
    await next.act("x", "abort");
    await assertAborted(next, "cancelled", "o");
  });
});

describe("a reaction", () => {
  const react = (table, side, reaction) => table.attempt(side, "reactions", { reaction });

  test("reaches the other side, in the game and after it", async () => {
    const table = await startGame(server);
    const heard = table.o.get(`${table.path}?after=${table.game.version}`);
    await react(table, "x", "good_luck");
    assertHas(await heard, { reactions: { x: { reaction: "good_luck", count: 1 } } });
    await table.play(X_WINS);
    await react(table, "x", "good_game");
    await react(table, "o", "thanks");
    assert.deepEqual((await table.read()).reactions, {
      x: { reaction: "good_game", count: 2 },
      o: { reaction: "thanks", count: 1 },
    });
  });

  test("is one of the list, from a player, to an opponent", async () => {
    const table = await startGame(server);
    await assertProblem(react(table, "x", "You lose!"), 400, "bad_request");
    await assertProblem(react(table, "x"), 400, "bad_request");
    table.stranger = await server.api.newPlayer();
    await assertProblem(react(table, "stranger", "oops"), 403, "not_a_player");
    await assertProblem(react(await openGame(server), "x", "oops"), 409, "not_started");
  });

  test("is limited for each side, and the allowance comes back", async () => {
    const table = await startGame(server);
    for (let sent = 0; sent < 5; sent++) await table.act("x", "reactions", { reaction: "oops" });
    const { headers, body } = await assertProblem(react(table, "x", "oops"), 429, "rate_limited");
    assert.match(body.detail, new RegExp(`in ${headers["retry-after"]} s`));
    assert.equal(body.params.wait_s, Number(headers["retry-after"]));
    await table.act("o", "reactions", { reaction: "oops" });
    await server.sql("UPDATE games SET x_reactions = 'oops 5 1' WHERE id = $1", [table.id]);
    assert.equal((await table.act("x", "reactions", { reaction: "oops" })).reactions.x.count, 6);
  });

  test("stays with its player when Swap2 exchanges the seats", async () => {
    const table = await after("h8 h9 i8", { mode: "gomoku", opening: "swap2" });
    await react(table, "x", "good_luck");
    const { reactions } = await table.act("o", "choice", { choice: "x" });
    assert.deepEqual(Object.keys(reactions), ["o"]);
  });
});
