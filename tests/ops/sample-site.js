// A small site with some of everything that is stored, and the check that another server has it all.
import assert from "node:assert/strict";
import { Client } from "../support/client.js";
import {
  DRAWN,
  finishedReview,
  openGame,
  seededPicker,
  startGame,
  X_WINS,
} from "../support/games.js";
import { profilePath } from "../support/players.js";
import { pickPuzzles } from "../support/puzzles.js";
import { openContest, startContest } from "../support/tournaments.js";
import { succeed } from "./support.js";

const PASSWORD = "correct horse battery";
const DAY_S = 24 * 60 * 60;

async function gamesOfEachMode(server, seats) {
  const pick = seededPicker(1);
  const { modes } = await server.api.get("/api/modes");
  const tables = [];
  for (const mode of [...modes.map((it) => it.mode), "grid-7x5-4", "exact-7x5-4"]) {
    const unfinished = await startGame(server, { mode }, seats);
    while (unfinished.game.ply < 3) await unfinished.play(pick(unfinished.game.legal));

    // Taking the first legal cell leads to a line, or to another end, within a few dozen moves.
    const finished = await startGame(server, { mode, first: "o" }, seats);
    while (finished.game.turn) await finished.play(finished.game.legal[0]);
    tables.push(unfinished, finished);
  }
  return tables;
}

/** The fields of a new game, its moves, and then "SIDE ACTION"s. */
const STATES = [
  [{}, DRAWN],
  [{}, "", "x abort"],
  [{}, "b2 a1", "o resign"],
  [{}, "b2 a1", "x draw"],
  [{}, "b2 a1", "x draw", "o draw"],
  [{}, "b2 a1", "o takeback"],
  [{}, X_WINS, "o rematch"],
  [{}, X_WINS, "o rematch", "x rematch"],
  [{ clock: { per_move: 3 * DAY_S } }, "b2 a1"],
  [{ clock: { initial: 7 * DAY_S, increment: 60 } }, "b2 a1 c3"],
  [{ moves: ["b2", "a1", "c3"] }, "a3"],
  [{ opponent: "local", labels: { x: "Zoë", o: "小明" } }, "b2"],
];

async function gamesOfEachState(server, seats) {
  const tables = [];
  for (const [fields, moves, ...actions] of STATES) {
    const table = await startGame(server, fields, seats);
    if (moves) await table.play(moves);
    for (const action of actions) await table.act(...action.split(" "));
    tables.push(table, ...(table.game.rematch ? [await table.next()] : []));
  }

  const late = await startGame(server, { clock: { per_move: 1 } }, seats);
  await late.play("b2 a1");
  const bot = await startGame(server, { opponent: "bot", level: 2 }, seats);
  await bot.play("b2");
  await bot.until((game) => game.ply === 2);
  await late.until((game) => game.result?.reason === "timeout");

  const invitation = await openGame(server, {}, seats.x);
  const seek = await openGame(server, { opponent: "anyone" }, seats.o);
  return [...tables, late, bot, invitation, seek];
}

/** A game whose seats were swapped, one with reactions, and two challenges, one of them declined. */
async function gamesOfEachFeature(server, seats) {
  const swapped = await startGame(server, { mode: "standard", opening: "swap2" }, seats);
  await swapped.play("h8 a1 i8");
  assert.equal((await swapped.act("o", "choice", { choice: "x" })).swapped, true);

  const friendly = await startGame(server, {}, seats);
  await friendly.act("x", "reactions", { reaction: "good_luck" });
  await friendly.act("o", "reactions", { reaction: "thanks" });
  await friendly.play("b2 a1");
  await friendly.act("x", "draw");
  await friendly.decline("o", "draw");

  const terms = { invitee: seats.o.player.name, clock: { per_move: DAY_S } };
  const challenge = await openGame(server, terms, seats.x);
  const declined = await openGame(server, terms, seats.x);
  await seats.o.post(`${declined.path}/decline`);
  return [swapped, friendly, challenge, declined];
}

/** Makes a finished tournament and a waiting one. Returns their paths, and that of a game. */
async function tournamentPaths(server) {
  const finished = await startContest(server, { name: "Cup", system: "swiss", rounds: 1 }, 3);
  const [game] = finished.openGames;
  assert.equal((await finished.playRound()).status, "finished");
  const waiting = await openContest(server, { name: "Club night", listed: true }, 2);
  return [finished.path, waiting.path, `/api/games/${game.id}`];
}

/** `moderator` blocks and bans a new player, whose open game is called off. Returns that game. */
async function banSomebody(server, moderator) {
  await succeed(["player", "promote", moderator.player.name, "--database", server.database]);
  const banned = await server.api.newPlayer({ name: "Troll" });
  const table = await startGame(server, {}, { x: banned });
  await moderator.put("/api/me/blocks/Troll");
  await moderator.post(`/api/moderation/players/${banned.player.id}`, { action: "ban" });
  await table.until((game) => game.status === "aborted");
  return table;
}

/** `player` ends a first try in each way. Returns the paths of those puzzles. */
async function tryPuzzles(server, player) {
  const exercises = await pickPuzzles(server, "gravity", 3, 4);
  const [solved, failed, hinted, revealed] = exercises;
  await failed.fail(player);
  await player.post(`${hinted.path}/hint`);
  await player.post(`${revealed.path}/solution`);
  await solved.solve(player);
  return exercises.map(({ path }) => path);
}

/** Leaves out what depends on the server's address, or on the time of asking. */
function lasting(view) {
  const passing = ["url", "version", "x_ms", "o_ms", "credited_ms", "paused_ms", "next"];
  const timeless = (it) => {
    if (it?.best_streak !== undefined) return { ...it, days: undefined, deviation: undefined };
    return it?.plies ? { ...it, date: undefined } : it;
  };
  return JSON.parse(
    JSON.stringify(view, (key, it) => (passing.includes(key) ? undefined : timeless(it))),
  );
}

async function readViews(client, paths) {
  const views = {};
  for (const path of paths) views[path] = lasting(await client.get(path));
  return views;
}

/**
 * Fills a server, and returns as plain data what it then shows: `views` to anybody, and `ownViews`
 * to the moderator, whose `token` it is.
 */
export async function fillSite(server) {
  const x = await server.api.newPlayer({ name: "Ada" });
  const o = await server.api.newPlayer({ name: "Lín 林" });
  await x.put("/api/me/password", { password: PASSWORD });
  const guests = await startGame(server);
  await guests.play(X_WINS);
  await guests.o.delete("/api/me");

  const puzzles = await tryPuzzles(server, o);
  const tournaments = await tournamentPaths(server);
  const review = await finishedReview(server.api, { game: guests.id });
  const tables = [
    guests,
    ...(await gamesOfEachMode(server, { x, o })),
    ...(await gamesOfEachFeature(server, { x, o })),
    await banSomebody(server, o),
    ...(await gamesOfEachState(server, { x, o })), // last, since its seek lapses in a minute
  ];
  const paths = [
    ...tables.map((table) => table.path),
    ...tournaments,
    ...puzzles,
    `/api/reviews/${review.id}`,
    ...[x, o].map(profilePath),
    ...["/api/players/Ada/ratings?mode=classic", "/api/leaderboard"],
    "/api/leaderboard?mode=classic",
  ];
  const ownPaths = ["/api/me/privacy", "/api/moderation/log", "/api/moderation/players?name=Troll"];
  return {
    token: o.token,
    views: await readViews(server.api, paths),
    ownViews: await readViews(o, [...ownPaths, ...puzzles.map((path) => `${path}/attempts`)]),
  };
}

/** `actual` with only the fields that `expected` has, since later versions may add some. */
function narrowed(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, index) => narrowed(item, expected?.[index]));
  if (!actual || !expected || typeof expected !== "object") return actual;
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]),
  );
}

async function assertShows(client, views) {
  for (const [path, expected] of Object.entries(views)) {
    assert.deepEqual(narrowed(await client.get(path), expected), expected);
  }
}

/**
 * Checks that a server shows what `fillSite` returned, and that people can go on with it. The
 * record of version 1.0.0 has no `ownViews`.
 */
export async function assertSiteIsWhole(server, { token, views, ownViews = {} }) {
  const lin = new Client(server.url, { token });
  await assertShows(server.api, views);
  await assertShows(lin, ownViews);

  const session = await server.api.post("/api/sessions", { name: "Ada", password: PASSWORD });
  const ada = new Client(server.url, session);
  for (const game of Object.values(views).filter((view) => view.status === "playing")) {
    const mover = game.opponent === "local" || game.players[game.turn].name === "Ada" ? ada : lin;
    const moved = await mover.post(`/api/games/${game.id}/moves`, { move: game.legal[0] });
    assert.equal(moved.ply, game.ply + 1);
  }
  for (const game of Object.values(views).filter((it) => it.invitee && it.status === "waiting")) {
    assert.equal((await lin.post(`/api/games/${game.id}/join`)).status, "playing");
  }
  const newcomers = await startGame(server);
  assert.equal((await newcomers.play(X_WINS)).result.winner, "x");
}
