// The list of public games, and its export.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { untilMetric } from "../support/metrics.js";
import { everyPage, profilePath } from "../support/players.js";
import { serverForFile } from "../support/server.js";
import { copyGame } from "../support/stored.js";
import { startContest } from "../support/tournaments.js";
import { together, within } from "../support/wait.js";

const server = await serverForFile();
const { api } = server;

const ids = (games) => games.map((game) => game.id);
const listed = async (query) => ids((await api.get(`/api/games?${query}`)).games);

async function exported(query) {
  const text = await api.get(`/api/games?format=ndjson&${query}`);
  return text.split("\n").slice(0, -1).map(JSON.parse);
}

/** Starts an export, and reads none of it yet. */
async function startExport() {
  const [reply] = await once(get(`${server.url}/api/games?format=ndjson`), "response");
  return reply.on("error", () => {});
}

const ada = await api.newPlayer({ name: "Ada" });
const won = await startGame(server, {}, { x: ada });
await won.play(X_WINS);
const lobby = await startGame(server, { opponent: "anyone", rated: false, mode: "gravity" });
await lobby.play("a b");
const playing = await startGame(server, { mode: "ultimate" }, { o: ada });

test("only rated and lobby games that have begun are listed, the newest first", async () => {
  await startGame(server, { rated: false }, { x: ada });
  await startGame(server, { opponent: "local" }, { x: ada });
  await openGame(server, {}, ada);
  await openGame(server, { opponent: "anyone" }, ada);
  await (await openGame(server, {}, ada)).act("x", "abort");
  const games = await Promise.all([playing, lobby, won].map((table) => table.read()));
  assert.deepEqual(await api.get("/api/games"), { games, next: null });
  assert.deepEqual(await exported(""), games);
});

test("filters combine, and apply to pages and exports alike", async () => {
  await server.sql("UPDATE games SET created_at_ms = $2 WHERE id = $1", [
    won.id,
    Date.parse("2020-02-29T12:00:00Z"),
  ]);
  for (const [query, tables] of [
    ["status=playing", [playing, lobby]],
    ["status=finished", [won]],
    ["status=waiting", []],
    ["mode=grid-3x3-3", [won]],
    ["player=aDA", [playing, won]],
    ["player=Ada&status=playing&mode=ultimate", [playing]],
    ["player=Ada&mode=gravity", []],
    ["since=2020-02-29", [playing, lobby, won]],
    ["since=2020-02-29T12:00:00Z", [playing, lobby, won]],
    ["since=2020-02-29T12:00:00.001Z", [playing, lobby]],
    ["since=2020-02-29T13:00:00%2B01:00", [playing, lobby, won]],
    ["since=2020-02-29T11:01:00-01:00", [playing, lobby]],
    ["since=2999-01-01", []],
  ]) {
    assert.deepEqual(await listed(query), ids(tables), query);
    assert.deepEqual(ids(await exported(query)), ids(tables), query);
  }
});

test("a bad filter is refused by name", async () => {
  const times = ["yesterday", "2021-02-29", "2020-01-01T24:00:00Z", "2020-01-01T10:00:00", ""];
  const queries = ["status=won", "format=csv", "limit=0", "cursor=own.1.1", "cursor=games.x.0"];
  for (const query of [...queries, ...times.map((time) => `since=${time}`)]) {
    const cause = new RegExp(query.split("=")[0]);
    await assertProblem(api.send("GET", `/api/games?${query}`), 400, "bad_request", cause);
  }
  await assertProblem(api.send("GET", "/api/games?mode=chess&format=ndjson"), 400, "bad_mode");
  await assertProblem(api.send("GET", "/api/games?player=Nobody"), 404, "not_found");
});

const COPIES = 12_000;

test("pages and exports of many games miss none and repeat none", async () => {
  assert.deepEqual(ids(await everyPage(api, "/api/games?limit=1", "games")), await listed(""));
  assert.equal((await api.get("/api/games?limit=3")).next, null);

  await copyGame(server, won.id, COPIES);
  const all = ids(await exported(""));
  assert.deepEqual([all.length, new Set(all).size], [COPIES + 3, COPIES + 3]);
  const first = await api.get("/api/games?limit=200");
  const second = await listed(`limit=200&cursor=${first.next}`);
  assert.deepEqual([...ids(first.games), ...second], all.slice(0, 400));
  assert.deepEqual(await listed("mode=gravity"), [lobby.id]);
  assert.equal((await api.send("HEAD", "/api/games?format=ndjson")).status, 200);
});

test("exports that nobody reads delay nobody, and end with their clients", async () => {
  await server.restart();
  const replies = await together(6, startExport);
  await (await startGame(server)).play(X_WINS);
  for (const reply of replies) reply.destroy();
  await untilMetric(server, "noughts_connections", 1);
});

test("an export that a stopping server cannot finish is visibly incomplete", async () => {
  const reply = await startExport();
  const closed = new Promise((resolve) => reply.on("close", resolve));
  await server.restart();
  reply.resume();
  await within(closed, "the export to end");
  assert.equal(reply.complete, false);
});

test("a profile does not give away a tournament that is neither listed nor rated", async () => {
  for (const fields of [{}, { listed: true }, { rated: true }]) {
    const contest = await startContest(server, { system: "swiss", ...fields }, 2);
    const [entrant] = contest.entrants;
    const played = ids(contest.state.games);
    const profile = profilePath({ player: await entrant.get("/api/me") });
    assert.equal(played.length, 1);
    assert.deepEqual(ids((await entrant.get("/api/me/games")).games), played);
    const shown = ids((await api.get(`${profile}/games`)).games);
    assert.deepEqual(shown, fields.listed || fields.rated ? played : []);
  }
});
