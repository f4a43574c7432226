// Tournaments, from making one to its standings. tests/unit/test_pairing.c checks the pairing itself.
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { describe, test } from "node:test";
import { assertProblem, Client } from "../support/client.js";
import { assertHas, resultBy } from "../support/games.js";
import { runNoughts, serverForFile } from "../support/server.js";
import { openTopicSocket } from "../support/socket.js";
import { age, checkDeadline } from "../support/stored.js";
import { openContest, pairOf, startContest } from "../support/tournaments.js";
import { together } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

const names = ({ standings }) => standings.map((row) => row.name);
const hasFinished = ({ status }) => status === "finished";
const send = (client, contest, verb, body) => client.send("POST", `${contest.path}/${verb}`, body);

async function letFirstMoveLapse(game) {
  await age(server, game.id, 5 * 60 + 1);
  await checkDeadline(server, game.id);
}

async function moderate(client, verb, ...words) {
  const { player } = await client.get("/api/session");
  const args = ["player", verb, player.name, ...words, "--database", server.database];
  const run = await runNoughts(args);
  assert.equal(run.status, 0, run.stderr);
}

const ban = (client) => moderate(client, "ban");

describe("side by side", { concurrency: true }, () => {
  test("a tournament has good defaults, and its maker organises it without playing", async () => {
    const reply = await api.send("POST", "/api/tournaments", { name: " Class 7/b " });
    const made = reply.body;
    assert.equal(reply.status, 201);
    assert.equal(reply.headers.location, `/api/tournaments/${made.id}`);
    assertHas(made, {
      name: "Class 7/b",
      url: `${server.url}/t/${made.id}`,
      system: "arena",
      mode: "ultimate",
      clock: { initial: 180, increment: 2 },
      minutes: 30,
      left_ms: 30 * 60_000,
      rated: false,
      listed: false,
      status: "waiting",
      round: 0,
      organiser: made.you,
      standings: [],
      games: [],
    });
    const organiser = new Client(server.url, made);
    const own = await organiser.get("/api/me/tournaments");
    assertHas(own.tournaments[0], { id: made.id, entrants: 0 });
  });

  test("bad settings are refused by name", async () => {
    const cases = [
      [{ name: "é".repeat(61) }, "bad_name", /60/],
      [{ name: " " }, "bad_name", /visible/],
      [{ name: "a\nb" }, "bad_name", /U\+000A/],
      [{ system: "knockout" }, "bad_request", /system/],
      [{ mode: "chess" }, "bad_mode", /chess/],
      [{ clock: null }, "bad_request", /clock/],
      [{ minutes: 0 }, "bad_request", /minutes/],
      [{ system: "swiss", rounds: 31 }, "bad_request", /rounds/],
    ];
    for (const [fields, code, detail] of cases)
      await assertProblem(api.send("POST", "/api/tournaments", fields), 400, code, detail);
    await api.post("/api/tournaments", { name: "é".repeat(60) });
    for (const id of ["nope", "abcdefghijkl"]) {
      await assertProblem(api.send("GET", `/api/tournaments/${id}`), 404, "not_found");
      await assertProblem(api.send("POST", `/api/tournaments/${id}/join`), 404, "not_found");
    }
  });

  test("a name need only be unique in its tournament, and renames no account", async () => {
    const [first, second] = await together(2, () => openContest(server));
    const owner = await api.newPlayer({ name: "Sam" });
    const guest = await first.join("Sam");
    await second.join("Sam");
    await assertProblem(send(api, first, "join", { name: "sAM" }), 409, "name_taken");
    assert.notEqual((await guest.get("/api/session")).player.name, "Sam");

    const joined = await owner.post(`${first.path}/join`);
    assertHas(joined, { you: owner.player.id, token: undefined });
    assert.match(names(joined)[1], /^\w+ \w+ \d+$/);
    assert.deepEqual(names(await owner.post(`${first.path}/join`, { name: "S2" })), ["Sam", "S2"]);

    assert.deepEqual(names(await guest.post(`${first.path}/leave`)), ["S2"]);
    await first.join("Sam");
    assert.equal(new Set(names(await guest.post(`${first.path}/join`))).size, 3);
  });

  test("of those who ask for one name together, one gets it", async () => {
    const contest = await openContest(server);
    const replies = await together(8, () => send(api, contest, "join", { name: "Twin" }));
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, ...Array(7).fill(409)]);
  });

  test("an organiser can allow made-up names only, and bots", async () => {
    const contest = await openContest(server, { made_up_names: true });
    await assertProblem(send(api, contest, "join", { name: "Rude" }), 400, "bad_name", /made-up/);
    const named = await api.newPlayer({ name: "Ruder" });
    assert.match(names(await named.post(`${contest.path}/join`))[0], /^\w+ \w+ \d+$/);

    const bot = await api.newPlayer({ name: "Engine", bot: true });
    await assertProblem(send(bot, contest, "join"), 403, "not_allowed", /bots/);
    const open = await openContest(server, { bots: true });
    assertHas((await bot.post(`${open.path}/join`)).standings[0], { name: "Engine", bot: true });
  });

  test("only the organiser directs it", async () => {
    const contest = await startContest(server, { system: "swiss" }, 2);
    const [entrant] = contest.entrants;
    const orders = [
      ...["start", "pause", "finish"].map((verb) => ["POST", verb]),
      ["DELETE", `players/${entrant.id}`],
      ["PATCH", `players/${entrant.id}`, { name: "Mine" }],
      ["PATCH", `games/${contest.state.games[0].id}`, { result: "x" }],
    ];
    for (const [method, path, body] of orders) {
      const attempt = (client) => client.send(method, `${contest.path}/${path}`, body);
      await assertProblem(attempt(api), 401, "unauthorized");
      await assertProblem(attempt(entrant), 403, "not_allowed", /organiser/);
    }
    const { version } = contest.state;
    assert.equal((await contest.read()).version, version);
  });

  test("it goes from stage to stage only in order", async () => {
    const contest = await openContest(server, { system: "round_robin" }, 1);
    const { organiser } = contest;
    await assertProblem(send(organiser, contest, "pause"), 409, "not_started");
    await assertProblem(send(organiser, contest, "start"), 403, "not_allowed", /two/);
    await assertProblem(send(organiser, contest, "leave"), 403, "not_a_player");
    await contest.join("Second");
    await together(3, () => contest.order("start"));
    assert.equal((await contest.until((state) => state.round === 1)).games.length, 1);
    await assertProblem(send(api, contest, "join"), 403, "not_allowed", /round robin/);

    const table = await contest.table(contest.state.games[0]);
    await table.play("a1 b2");
    await contest.order("finish");
    assertHas(contest.state.games[0], { status: "aborted", winner: null });
    assertHas(contest.state.standings[0], { points: 0, games: 0 });
    assert.equal((await table.read()).status, "aborted");
    await assertProblem(send(organiser, contest, "start"), 409, "game_over");
    await assertProblem(send(contest.entrants[0], contest, "join"), 409, "game_over");
  });

  test("a Swiss runs its rounds by itself, with no repeats and no second bye", async () => {
    const contest = await startContest(server, { system: "swiss", rounds: 4 }, 6);
    const socket = await openTopicSocket(api);
    await socket.subscribe(`tournament:${contest.id}`);
    const late = await contest.join("Late");
    while (!hasFinished(contest.state))
      await contest.playRound(({ round }) => ["x", "draw", "o"][round % 3]);

    const { games, standings } = await socket.state(`tournament:${contest.id}`, hasFinished);
    assert.equal(new Set(games.map(pairOf)).size, 12);
    for (const row of standings) {
      const count = (wanted) => games.filter(wanted).length;
      const wins = count((game) => game[game.winner] === row.player_id);
      const [first, second] = ["x", "o"].map((side) => count((g) => g[side] === row.player_id));
      assertHas(row, { wins, games: first + second, points: wins + row.draws / 2 + row.byes });
      assert.equal(row.games + row.byes, row.player_id === late.id ? 3 : 4);
      assert.ok(row.byes <= 1 && Math.abs(first - second) <= 2);
    }
    await socket.close();
  });

  test("in a round robin with both sides, each pair plays twice", async () => {
    const contest = await startContest(server, { system: "round_robin", both_sides: true }, 3);
    for (let played = 1; played <= 6; played++) {
      await contest.play(contest.openGames[0]);
      await contest.skipBreak();
      await contest.until((state) => state.games.length > played || hasFinished(state));
    }
    assertHas(contest.state, { status: "finished", round: 3 });
    assert.equal(new Set(contest.state.games.map(({ x, o }) => `${x} ${o}`)).size, 6);
    for (const row of contest.state.standings) assertHas(row, { rank: 1, points: 2, byes: 0 });
  });

  test("an arena pairs whoever is free, stands still in a pause, and ends on time", async () => {
    const contest = await startContest(server, { minutes: 5 }, 2);
    const [first] = contest.openGames;
    const late = await contest.join("Late");
    await contest.playRound();
    const [second] = contest.openGames;
    assert.ok([second.x, second.o].includes(late.id));
    assert.notEqual(pairOf(second), pairOf(first));

    const { left_ms } = await contest.order("pause");
    await contest.play(second);
    await contest.skipBreak();
    await late.post(`${contest.path}/leave`);
    assertHas(await contest.read(), { left_ms, status: "paused", round: 2 });
    assertHas(contest.row(late), { presence: "left", games: 1 });

    await contest.order("start");
    await contest.until((state) => state.round === 3);
    assert.equal(pairOf(contest.openGames[0]), pairOf(first));
    await server.sql("UPDATE tournaments SET run_ms = 300000 WHERE id = $1", [contest.id]);
    assertHas(await contest.read(), { left_ms: 0, status: "running" });
    assertHas(await contest.playRound(), { status: "finished", round: 3 });
  });

  test("its games show the entrants' names, and have no abort, takeback or rematch", async () => {
    const contest = await startContest(server, { system: "swiss", rated: true }, 2);
    const table = await contest.table(contest.state.games[0]);
    const labels = { x: contest.row(table.x).name, o: contest.row(table.o).name };
    assertHas(table.game, { tournament: contest.id, labels, rated: true, turn: "x" });
    assert.equal((await table.x.get("/api/me/inbox")).your_turn[0].id, table.id);

    assert.equal(table.game.can_abort, false);
    assert.ok(table.game.first_move_ms > 0 && table.game.first_move_ms <= 90_000);
    await assertProblem(table.attempt("x", "abort"), 403, "not_allowed", /tournament/);
    await table.play("a1");
    await assertProblem(table.attempt("x", "takeback"), 403, "not_allowed", /tournament/);
    assertHas(await table.act("o", "resign"), { result: resultBy("resign", "x"), ratings: null });
    await assertProblem(table.attempt("x", "rematch"), 403, "not_allowed", /tournament/);
    assertHas((await contest.until(hasFinished)).standings[0], { name: labels.x, points: 1 });
  });

  test("after a swap in the opening, the point goes to the player and not to the seat", async () => {
    const contest = await startContest(
      server,
      { system: "swiss", mode: "gomoku", opening: "swap2" },
      2,
    );
    const [game] = contest.openGames;
    const table = await contest.table(game);
    await table.play("h8 i9 j7");
    await table.act("o", "choice", { choice: "x" });
    const { labels } = await contest.entrant(game.x).post(`${table.path}/resign`);

    await contest.until(hasFinished);
    assertHas(contest.state.games[0], { x: game.o, o: game.x, winner: "x" });
    assertHas(contest.row({ id: game.o }), { name: labels.x, points: 1 });
    const corrected = await contest.organiser.patch(`${contest.path}/games/${game.id}`, {
      result: "o",
    });
    assertHas(corrected.standings[0], { player_id: game.x, points: 1 });
  });

  test("a rated game counts on the leaderboard", async () => {
    const contest = await startContest(server, { system: "swiss", rated: true }, 2);
    const { ratings } = await contest.play(contest.state.games[0]);
    assert.ok(ratings.x.after > ratings.x.before);
  });

  test("someone who does not show up loses, and sits out until they join again", async () => {
    const contest = await startContest(
      server,
      { system: "swiss", rounds: 3, clock: { per_move: 5 * 60 } },
      4,
    );
    const [missed, other] = contest.openGames;
    const absent = contest.entrant(missed.o);
    const table = await contest.table(missed);
    await table.play("a1");
    await letFirstMoveLapse(missed);
    assert.deepEqual((await table.until((game) => game.result)).result, resultBy("timeout", "x"));

    await contest.play(other);
    await contest.until((state) => state.round === 2);
    assertHas(contest.row(absent), { presence: "away", losses: 1, points: 0 });
    assert.deepEqual([contest.openGames.length, contest.state.byes.length], [1, 1]);

    await absent.post(`${contest.path}/join`);
    await contest.playRound();
    assert.equal(contest.row(absent).presence, "present");
    assert.equal(contest.openGames.length, 2);
  });

  test("a new name shows in an entrant's games, and cannot be changed back", async () => {
    const contest = await startContest(server, { system: "swiss", rounds: 2 }, 2);
    const [entrant, other] = contest.entrants;
    await contest.playRound();
    const rename = (id, name) =>
      contest.organiser.send("PATCH", `${contest.path}/players/${id}`, { name });
    await assertProblem(rename(entrant.id, "player 2"), 409, "name_taken");
    await assertProblem(rename(contest.organiser.player.id, "Me"), 404, "not_found");
    await assertProblem(rename("me", "Me"), 404, "not_found");
    assert.ok(names((await rename(entrant.id, "Polite")).body).includes("Polite"));

    for (const game of contest.state.games) {
      const { labels } = (await contest.table(game)).game;
      assert.deepEqual(Object.values(labels).sort(), ["Player 2", "Polite"]);
    }
    for (const client of [entrant, other])
      await assertProblem(send(client, contest, "join", { name: "Rude" }), 403, "not_allowed");
  });

  test("a removed entrant loses their game, leaves the standings and stays out", async () => {
    const contest = await startContest(server, { system: "round_robin" }, 3);
    const [game] = contest.openGames;
    const removed = contest.entrant(game.x);
    contest.state = await contest.organiser.delete(`${contest.path}/players/${removed.id}`);
    assert.equal(contest.row(removed), undefined);
    assertHas(contest.state.games[0], { status: "finished", winner: "o" });
    await assertProblem(send(removed, contest, "join"), 403, "not_allowed", /removed/);

    while (!hasFinished(contest.state)) await contest.playRound(() => "draw");
    assert.deepEqual(
      contest.state.standings.map((row) => row.points),
      [1.5, 1.5],
    );
  });

  test("a corrected result changes the standings, and can be taken back", async () => {
    const contest = await startContest(server, { system: "swiss" }, 2);
    const [game] = contest.openGames;
    const correct = (result, id = game.id) =>
      contest.organiser.send("PATCH", `${contest.path}/games/${id}`, { result });
    await assertProblem(correct("o"), 403, "not_allowed", /ended/);
    await contest.playRound();
    const stranger = await startContest(server, {}, 2);
    await assertProblem(correct("o", stranger.openGames[0].id), 404, "not_found");

    const cases = [
      ["o", [0, 1], { winner: "o", corrected: true }],
      ["draw", [0.5, 0.5], { winner: null, status: "finished" }],
      ["void", [0, 0], { winner: null, status: "aborted" }],
      ["played", [1, 0], { winner: "x", corrected: false }],
    ];
    for (const [result, points, shown] of cases) {
      contest.state = (await correct(result)).body;
      assertHas(contest.state.games[0], shown);
      assert.deepEqual(
        [game.x, game.o].map((id) => contest.row({ id }).points),
        points,
      );
    }
  });

  test("the standings and the games can be downloaded, and names stay text", async () => {
    const contest = await openContest(server, { system: "swiss", name: "Cup" });
    const sly = await contest.join('=1+1,"x"');
    const plain = await contest.join("Ada");
    await contest.order("start");
    await contest.playRound(({ x }) => (x === sly.id ? "x" : "o"));

    assert.deepEqual((await api.get(`${contest.path}?format=csv`)).split("\r\n"), [
      "rank,player_id,name,points,games,wins,draws,losses,byes,tie_break",
      `1,${sly.id},"'=1+1,""x""",1,1,1,0,0,0,0`,
      `2,${plain.id},"Ada",0,1,0,0,1,0,1`,
      "",
    ]);
    assert.match(await api.get(`${contest.path}?format=text`), /^Cup\n.*\n +2 +0 +1 .* Ada\n$/s);
    const record = await api.get(`/api/games/${contest.state.games[0].id}/record`);
    assert.equal((await api.get(`${contest.path}/games`)).trimEnd(), record.trimEnd());
    assert.match(record, /"Ada"/);
  });

  test("any tournament is found by its code, but only a listed one shows, with its games", async () => {
    const [listed, hidden] = await together(2, (i) => startContest(server, { listed: !i }, 2));
    const found = async (query) =>
      (await api.get(`/api/tournaments${query}`)).tournaments.map(({ id }) => id);
    const typed = hidden.state.code.toLowerCase().replace(/^.../, "$&-");
    assert.deepEqual(await found(`?code=${typed}`), [hidden.id]);
    assert.deepEqual(await found("?code=AAAAAA"), []);
    assert.deepEqual(await found(""), [listed.id]);

    const gamesOf = async ({ id }) => (await api.get(`/api/games?tournament=${id}`)).games;
    assertHas((await gamesOf(listed))[0], { id: listed.openGames[0].id });
    assert.deepEqual(await gamesOf(hidden), []);
    await listed.order("finish");
    assert.deepEqual(await found(""), []);

    const rude = await startContest(server, { listed: true });
    assert.deepEqual(await found(""), [rude.id]);
    await ban(rude.organiser);
    assert.deepEqual(await found(""), []);
  });

  test("a deleted player loses their game and their name, and their opponent neither", async () => {
    const contest = await startContest(server, { system: "swiss", rounds: 5 }, 2);
    await contest.playRound();
    const [gone, stays] = contest.entrants;
    await gone.delete("/api/me");
    await contest.until(hasFinished);
    assertHas(contest.row(gone), { name: "Deleted player", presence: "left" });
    assert.equal(contest.state.games[1][contest.state.games[1].winner], stays.id);
    for (const game of contest.state.games) {
      const { labels } = (await contest.table(game)).game;
      assert.deepEqual(Object.values(labels).sort(), ["Player 2", null]);
    }

    const unstarted = await openContest(server, {}, 1);
    await unstarted.organiser.delete("/api/me");
    assert.equal((await unstarted.read()).status, "finished");
  });

  test("a banned player is removed, and the others play on", async () => {
    const contest = await startContest(server, { system: "swiss", rounds: 2 }, 4);
    const [banned] = contest.entrants;
    await ban(banned);
    await contest.read();
    assert.equal(contest.row(banned), undefined);
    await assertProblem(send(banned, contest, "join"), 403, "banned");
    await contest.playRound();
    assert.deepEqual([contest.openGames.length, contest.state.byes.length], [1, 1]);
  });

  test("a moderator's rename or ban reaches the name in a tournament and its games", async () => {
    // A ban gives a name such as "Player 2", so these start with others.
    const contest = await openContest(server, { system: "swiss", rounds: 5 });
    const [renamed, banned] = [await contest.join("Rude"), await contest.join("Ruder")];
    await contest.order("start");
    await contest.playRound();
    const assertNames = async (expected) => {
      for (const game of contest.state.games) {
        const { labels } = (await contest.table(game)).game;
        assert.deepEqual(Object.values(labels).sort(), expected.toSorted());
      }
      assert.deepEqual(names(contest.state).sort(), expected.toSorted());
    };

    await moderate(renamed, "rename", "Polite");
    await contest.until((state) => names(state).includes("Polite"));
    assert.equal(contest.openGames.length, 1);
    await assertNames(["Polite", "Ruder"]);

    await contest.order("finish");
    await ban(banned);
    await contest.until((state) => !names(state).includes("Ruder"));
    await assertNames(["Polite", contest.row(banned).name]);
  });

  test("a round robin is full at 50", async () => {
    const contest = await openContest(server, { system: "round_robin" });
    const replies = await together(52, () => send(api, contest, "join"));
    assert.equal(replies.filter(({ body }) => body.code === "game_full").length, 2);
    assert.equal((await contest.read()).entrants, 50);
  });

  test("the invitation says when its link would work only on this machine", async () => {
    const { path, id } = await openContest(server);
    assertHas(await api.get(`${path}/invitation`), { reachable: false });
    assert.deepEqual(await api.with({ host: "school.example" }).get(`${path}/invitation`), {
      url: `http://school.example/t/${id}`,
      join_url: "http://school.example/join",
      reachable: true,
    });
    assert.match(await api.get(`${path}/qr.svg`), /<svg/);
  });
});

test("on a server that lets others in, the invitation has the machine's own address", async () => {
  const open = await serverForFile({ database: server.database, args: ["--host", "0.0.0.0"] });
  const { path } = await openContest(open);
  const { url, reachable } = await open.api.get(`${path}/invitation`);
  const addresses = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => `${address}:${open.port}`);
  assert.equal(reachable, addresses.length > 0);
  assert.equal(addresses.includes(new URL(url).host), reachable);
});
