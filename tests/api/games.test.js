// Creating, joining, playing and ending a game.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, Client } from "../support/client.js";
import { assertHas, openGame, resultBy, startGame, X_WINS } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { storedMoves } from "../support/stored.js";
import { together } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

const statuses = (replies) => replies.map((reply) => reply.status).sort();

describe("creating", () => {
  test("an empty request makes a guest and a rated Ultimate game that waits", async () => {
    const { status, body: game } = await api.send("POST", "/api/games");
    assert.equal(status, 201);
    assertHas(game, { mode: "ultimate", opponent: "link", rated: true, first: "x", you: "x" });
    assertHas(game, { status: "waiting", turn: null, legal: [], result: null, moves: [], ply: 0 });
    assertHas(game, { clock: null, level: null, rematch: null, previous: null, ratings: null });
    assertHas(game, { offers: { draw: null, takeback: null, rematch: null } });
    assertHas(game, { url: `${server.url}/g/${game.id}`, board: Array(9).fill(".........") });
    assert.ok(Math.abs(Date.parse(game.created_at) - Date.now()) < 60_000);

    const me = await new Client(server.url, { token: game.token }).get("/api/me");
    assert.deepEqual(game.players, { x: me, o: null });
    assertHas(me, { guest: true, bot: false });
  });

  test("only a new player is sent a token, and a token's owner keeps its name", async () => {
    const first = await api.post("/api/games", { name: " Ada " });
    assertHas(first.players.x, { name: "Ada", guest: false });
    const ada = new Client(server.url, { token: first.token });
    const second = await ada.post("/api/games", { name: "Someone else" });
    assertHas(second, { token: undefined, players: first.players });
  });

  test("a name that differs only in case is taken, and no game is made", async () => {
    await api.newPlayer({ name: "Robin" });
    const count = "SELECT (SELECT count(*) FROM games) AS games, count(*) AS players FROM players";
    const before = await server.sql(count);
    await assertProblem(api.send("POST", "/api/games", { name: "rOBIN" }), 409, "name_taken");
    await assertProblem(api.send("POST", "/api/games", { name: "a/b" }), 400, "bad_name");
    await assertProblem(api.send("POST", "/api/games", { mode: "chess" }), 400, "bad_mode");
    assert.deepEqual(await server.sql(count), before);
  });

  test("the creator picks a side and who starts", async () => {
    const created = await api.post("/api/games", { mark: "o", first: "o" });
    assertHas(created, { you: "o", first: "o" });
    assert.equal(created.players.x, null);
    assertHas(await api.post(`/api/games/${created.id}/join`), { you: "x", turn: "o" });
  });

  test("random marks fall both ways, and ids are long and all different", async () => {
    const ada = await api.newPlayer();
    const games = await together(40, () => ada.post("/api/games", { mark: "random" }));
    assert.deepEqual(new Set(games.map((game) => game.you)), new Set(["x", "o"]));
    assert.equal(new Set(games.map((game) => game.id)).size, 40);
    for (const game of games) {
      assert.match(game.id, /^[\w-]{11,}$/);
      assert.deepEqual(game.players[game.you], ada.player);
    }
  });

  test("a game looks the same to everyone, and holds no secret", async () => {
    const table = await startGame(server);
    const views = [table.x, table.o, api].map((client) => client.send("GET", table.path));
    const [text, ...others] = (await Promise.all(views)).map((reply) => reply.text);
    assert.deepEqual(others, [text, text]);
    assert.ok(!text.includes(table.x.token) && !text.includes(table.o.token));
    assertHas(await table.play("a1"), { you: undefined, token: undefined });
  });

  test("no token is stored as it was issued", async () => {
    const { token } = await api.newPlayer();
    const stored = JSON.stringify(await server.sql("SELECT t::text FROM tokens t"));
    assert.ok(token.length >= 22);
    assert.ok(!stored.includes(token) && !stored.includes(Buffer.from(token).toString("hex")));
  });
});

describe("joining", () => {
  test("a visitor with no token takes the free seat, and the game starts", async () => {
    const table = await openGame(server);
    const game = await api.post(`${table.path}/join`, { name: "Lin" });
    assertHas(game, { you: "o", status: "playing", turn: "x" });
    assert.equal(game.legal.length, 9);
    assert.ok(game.version > table.game.version);
    const lin = await new Client(server.url, { token: game.token }).get("/api/me");
    assert.deepEqual([game.players.o, lin.name], [lin, "Lin"]);
  });

  test("a seated player who joins again keeps the seat and changes nothing", async () => {
    const table = await openGame(server);
    const waiting = table.game;
    assertHas(await table.act("x", "join"), { you: "x", status: "waiting" });
    assert.equal(table.game.version, waiting.version);

    table.o = await api.newPlayer();
    await table.act("o", "join");
    const { version } = await table.play(X_WINS);
    assertHas(await table.act("o", "join"), { you: "o", version, token: undefined });
  });

  test("a third visitor is told that the game is full, and uses up no name", async () => {
    const table = await startGame(server);
    const reply = await api.send("POST", `${table.path}/join`, { name: "Third" });
    await assertProblem(reply, 409, "game_full");
    assert.equal(reply.headers["set-cookie"], undefined);
    await api.newPlayer({ name: "Third" });
  });

  test("a join with a taken name leaves the seat free", async () => {
    const table = await openGame(server);
    await api.newPlayer({ name: "Kim" });
    await assertProblem(api.send("POST", `${table.path}/join`, { name: "KIM" }), 409, "name_taken");
    assert.equal((await table.read()).status, "waiting");
  });

  test("an aborted game cannot be joined", async () => {
    const table = await openGame(server);
    await table.act("x", "abort");
    await assertProblem(api.send("POST", `${table.path}/join`), 409, "game_over");
  });

  test("a chat app's preview of the link leaves the seat free", async () => {
    const table = await openGame(server);
    const before = await table.read();
    for (const method of ["GET", "HEAD"]) {
      for (const path of [`/g/${table.id}`, table.path, `${table.path}/join`]) {
        assert.equal((await api.send(method, path)).headers["set-cookie"], undefined);
      }
    }
    assert.deepEqual(await table.read(), before);
  });

  test("of many who join at once, one gets the seat", async () => {
    const table = await openGame(server);
    const replies = await together(20, () => api.send("POST", `${table.path}/join`));
    const [winner, ...others] = replies.sort((a, b) => a.status - b.status);
    for (const reply of others) await assertProblem(reply, 409, "game_full");
    assert.deepEqual((await table.read()).players, winner.body.players);
  });
});

describe("moving", () => {
  test("a whole game, with the version rising at each move", async () => {
    const table = await startGame(server);
    for (const move of X_WINS.split(" ")) {
      const { version } = table.game;
      assert.ok((await table.play(move)).version > version);
      assert.deepEqual(await storedMoves(server, table.game), table.game.moves);
    }
    assertHas(await table.read(), {
      status: "finished",
      moves: ["a1", "a2", "b2", "a3", "c3"],
      ply: 5,
      turn: null,
      board: ["o.x", "ox.", "x.."],
      legal: [],
      result: { winner: "x", reason: "line", lines: [["a1", "b2", "c3"]] },
    });
  });

  test("a move may be in capitals, with spaces around it", async () => {
    const table = await startGame(server);
    assert.deepEqual((await table.act("x", "moves", { move: "  B2 " })).moves, ["b2"]);
  });

  test("a refused move changes nothing", async () => {
    const table = await startGame(server);
    const before = await table.play("b2");
    for (const move of ["a0", "a-1", "d1", "a4", "", "a", "1a", "a1 a2", "a1x", "1:a1", "é1"]) {
      await assertProblem(table.attempt("o", "moves", { move }), 400, "bad_cell");
    }
    await assertProblem(table.attempt("o", "moves", { move: "b2" }), 422, "cell_taken", /b2/);
    await assertProblem(table.attempt("x", "moves", { move: "a1" }), 409, "not_your_turn");
    assert.deepEqual(await table.read(), before);
  });

  test("checks come in order: token, game, seat, spelling, state, ply, turn, rules", async () => {
    const [waiting, playing, finished] = await Promise.all(
      [openGame, startGame, startGame].map((make) => make(server)),
    );
    await playing.play("b2");
    await finished.play(X_WINS);
    const stranger = await api.newPlayer();
    const impostor = new Client(server.url, { token: "wrong" });
    const unknown = { path: "/api/games/nosuchgame00" };

    // Each row also breaks the rules of the rows below it.
    for (const [client, table, move, ply, status, code] of [
      [api, unknown, "z9", 7, 401, "unauthorized"],
      [impostor, unknown, "z9", 7, 401, "unauthorized"],
      [stranger, unknown, "z9", 7, 404, "not_found"],
      [stranger, finished, "z9", 7, 403, "not_a_player"],
      [finished.x, finished, "z9", 7, 400, "bad_cell"],
      [waiting.x, waiting, "b2", 7, 409, "not_started"],
      [finished.x, finished, "b2", 7, 409, "game_over"],
      [playing.x, playing, "b2", 7, 409, "stale_ply"],
      [playing.x, playing, "b2", 1, 409, "not_your_turn"],
      [playing.o, playing, "b2", 1, 422, "cell_taken"],
    ]) {
      await assertProblem(client.send("POST", `${table.path}/moves`, { move, ply }), status, code);
    }
  });

  test("a repeat of one's own move at its ply changes nothing, even after the end", async () => {
    const table = await startGame(server);
    const early = await table.play("a1");
    assert.deepEqual(await table.act("x", "moves", { move: "A1", ply: 0 }), early);

    const last = await table.play("a2 b2 a3 c3");
    assert.deepEqual(await table.act("x", "moves", { move: "c3", ply: 4 }), last);
    assert.deepEqual(await table.act("o", "moves", { move: "a2", ply: 1 }), last);
  });

  test("another move, or another's move, at a past ply is stale", async () => {
    const table = await startGame(server);
    await table.play("a1 a2");
    await assertProblem(table.attempt("x", "moves", { move: "c3", ply: 0 }), 409, "stale_ply");
    await assertProblem(table.attempt("x", "moves", { move: "a2", ply: 1 }), 409, "stale_ply");
  });

  test("a repeated gravity column drops one mark", async () => {
    const table = await startGame(server, { mode: "gravity" });
    await table.play("d d");
    assert.deepEqual((await table.act("x", "moves", { move: "d", ply: 0 })).moves, ["d1", "d2"]);
  });

  test("of different moves for one ply, one is stored and the rest are told why not", async () => {
    await together(10, async () => {
      const table = await startGame(server);
      const replies = await Promise.all(
        table.game.legal.map((move) => table.attempt("x", "moves", { move, ply: 0 })),
      );
      const [winner, ...others] = replies.sort((a, b) => a.status - b.status);
      for (const reply of others) await assertProblem(reply, 409, "stale_ply");
      assertHas(await table.read(), { ply: 1, moves: winner.body.moves });
    });
  });

  test("a move sent many times at once is applied once", async () => {
    const table = await startGame(server, { opponent: "local" });
    const replies = await together(20, () => table.attempt("x", "moves", { move: "b2", ply: 0 }));
    assert.deepEqual(statuses(replies), Array(20).fill(200));
    assert.deepEqual((await table.read()).moves, ["b2"]);
  });

  test("bad commands do not harm the good ones that arrive with them", async () => {
    const tables = await together(30, () => startGame(server));
    const stranger = new Client(server.url, { token: "wrong" });
    await together(30, async (index) => {
      const table = tables[index];
      const replies = await Promise.all([
        table.attempt("o", "moves", { move: "z9" }),
        stranger.send("POST", `${table.path}/resign`),
        table.attempt("x", "moves", { move: "b2" }),
        table.x.send("POST", "/api/games/nosuchgame00/resign"),
      ]);
      assert.deepEqual(statuses(replies), [200, 400, 401, 404]);
    });
  });
});

describe("ending", () => {
  test("either side may resign, on its turn or not", async () => {
    for (const [loser, winner] of ["xo", "ox"]) {
      const table = await startGame(server);
      await table.play("a1 b2");
      const game = await table.act(loser, "resign");
      assertHas(game, { status: "finished", turn: null, result: resultBy("resign", winner) });
      await assertProblem(table.attempt(winner, "resign"), 409, "game_over");
      await assertProblem(table.attempt(winner, "abort"), 409, "game_over");
    }
  });

  test("until both have moved, aborting and resigning count for nothing", async () => {
    for (const action of ["abort", "resign"]) {
      const table = await startGame(server);
      await table.play("a1");
      const game = await table.act("o", action);
      assertHas(game, { status: "aborted", result: null, ratings: null, turn: null, legal: [] });
      assert.deepEqual((await api.get(`/api/players/${encodeURI(game.players.x.name)}`)).stats, []);
      assert.equal((await (await openGame(server)).act("x", action)).status, "aborted");
    }
  });

  test("once both have moved it is too late to abort", async () => {
    const table = await startGame(server);
    await table.play("a1 b2");
    await assertProblem(table.attempt("x", "abort"), 409, "too_late");
  });

  test("only a player can act on a game", async () => {
    const table = await startGame(server);
    const stranger = await api.newPlayer();
    const posts = ["resign", "abort", "draw", "takeback", "rematch"].map((name) => ["POST", name]);
    const deletes = ["draw", "takeback", "rematch"].map((name) => ["DELETE", name]);
    for (const [method, action] of [...posts, ...deletes]) {
      await assertProblem(api.send(method, `${table.path}/${action}`), 401, "unauthorized");
      await assertProblem(stranger.send(method, `${table.path}/${action}`), 403, "not_a_player");
    }
  });

  test("when both resign at once, one result stands and counts once", async () => {
    const table = await startGame(server);
    await table.play("a1 b2");
    const replies = await Promise.all(["x", "o"].map((side) => table.attempt(side, "resign")));
    assert.deepEqual(statuses(replies), [200, 409]);
    const { result, players } = await table.read();
    const { stats } = await api.get(`/api/players/${encodeURI(players[result.winner].name)}`);
    assertHas(stats[0], { games: 1, wins: 1 });
  });
});

describe("on one device", () => {
  const local = (fields) => startGame(server, { opponent: "local", ...fields });

  test("the creator plays both sides, and the game never counts", async () => {
    const table = await local({ rated: true });
    const me = table.x.player;
    assertHas(table.game, { you: "both", rated: false, players: { x: me, o: me } });
    assertHas(await table.play(X_WINS), { status: "finished", ratings: null });
    await assertProblem(api.send("POST", `${(await local()).path}/join`), 409, "game_full");
  });

  test("the side to move resigns", async () => {
    const table = await local();
    await table.play("a1 a2 b2");
    assert.deepEqual((await table.act("x", "resign")).result, resultBy("resign", "x"));
  });

  test("labels can be set, changed and cleared, and carry over to the rematch", async () => {
    const table = await local({ labels: { x: "Mum" } });
    assert.deepEqual(table.game.labels, { x: "Mum", o: null });
    const named = await table.x.patch(table.path, { labels: { o: "小明" } });
    assert.deepEqual(named.labels, { x: "Mum", o: "小明" });
    assert.ok(named.version > table.game.version);
    await table.x.patch(table.path, { labels: { x: null } });
    await table.act("x", "rematch");
    assert.deepEqual((await table.next()).game.labels, { x: null, o: "小明" });
  });

  test("labels follow the rules of names, and only local games have them", async () => {
    const label = (table, x) => table.x.send("PATCH", table.path, { labels: { x } });
    await assertProblem(label(await local(), "a\u001b[2J"), 400, "bad_name");
    await assertProblem(label(await local(), "a".repeat(25)), 400, "bad_name");
    await assertProblem(label(await startGame(server), "Mum"), 403, "not_allowed");
  });
});

describe("a player's own games", () => {
  test("the unfinished ones come first, so that a player can come back to the seat", async () => {
    const x = await api.newPlayer();
    const playing = await startGame(server, {}, { x });
    const finished = await startGame(server, {}, { x });
    await finished.play(X_WINS);
    await startGame(server);
    const { games, next } = await x.get("/api/me/games");
    assert.deepEqual([games, next], [[await playing.read(), await finished.read()], null]);
  });
});

describe("in a terminal", () => {
  test("every action can answer with a drawn board", async () => {
    const [ada, lin] = await together(2, (i) => api.newPlayer({ name: ["Ada T", "Lin T"][i] }));
    const { path } = await openGame(server, {}, ada);
    for (const [client, method, action, body] of [
      [lin, "POST", "/join"],
      [ada, "POST", "/moves", { move: "a1" }],
      [lin, "POST", "/moves", { move: "c3" }],
      [lin, "POST", "/draw"],
      [ada, "DELETE", "/draw"],
      [lin, "POST", "/resign"],
      [api, "GET", ""],
    ]) {
      const { headers, text } = await client.send(method, `${path}${action}?format=text`, body);
      assert.match(headers["content-type"], /^text\/plain; charset=utf-8/i, text);
      for (const part of [/Ada T/, /Lin T/, /a +b +c/, /\n$/]) assert.match(text, part);
    }
    const text = await api.get(`${path}?format=text`);
    for (const part of [/^ *3 .*o\W*$/im, /^ *1\W+x/im, /resign/i]) assert.match(text, part);
  });

  test("a new player is shown the token and the link", async () => {
    const { status, headers, text } = await api.send("POST", "/api/games?format=text");
    assert.equal(status, 201);
    assert.ok(text.includes(/=([^;]+)/.exec(headers["set-cookie"][0])[1]), text);
    assert.ok(text.includes(`${server.url}/g/`), text);
  });
});
