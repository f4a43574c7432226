// A small site with a game of each mode and state, and the check that another server has all of it.
import assert from "node:assert/strict";
import { Client } from "../support/client.js";
import { DRAWN, openGame, seededPicker, startGame, X_WINS } from "../support/games.js";

const PASSWORD = "correct horse battery";
const DAY_S = 24 * 60 * 60;

async function gamesOfEachMode(server, seats) {
  const pick = seededPicker(1);
  const { modes } = await server.api.get("/api/modes");
  const tables = [];
  for (const mode of [...modes.map((it) => it.mode), "grid-7x5-4"]) {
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

/** Leaves out what depends on the server's address, or on the time of asking. */
function lasting(view) {
  const passing = ["url", "version", "x_ms", "o_ms", "credited_ms", "paused_ms", "next"];
  return JSON.parse(JSON.stringify(view, (key, it) => (passing.includes(key) ? undefined : it)));
}

/** Fills a server, and returns as plain data what it then shows. */
export async function fillSite(server) {
  const x = await server.api.newPlayer({ name: "Ada" });
  const o = await server.api.newPlayer({ name: "Lín 林" });
  await x.put("/api/me/password", { password: PASSWORD });
  const guests = await startGame(server);
  await guests.play(X_WINS);
  await guests.o.delete("/api/me");

  const tables = [
    guests,
    ...(await gamesOfEachMode(server, { x, o })),
    ...(await gamesOfEachState(server, { x, o })),
  ];
  const paths = [
    ...tables.map((table) => table.path),
    ...["Ada", "Lín 林"].map((name) => `/api/players/${encodeURIComponent(name)}`),
    ...["/api/players/Ada/ratings?mode=classic", "/api/leaderboard"],
    "/api/leaderboard?mode=classic",
  ];
  const views = {};
  for (const path of paths) views[path] = lasting(await server.api.get(path));
  return { token: o.token, views };
}

/** `actual` with only the fields that `expected` has, since later versions may add some. */
function narrowed(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, index) => narrowed(item, expected?.[index]));
  if (!actual || !expected || typeof expected !== "object") return actual;
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]),
  );
}

/** Checks that a server shows what `fillSite` returned, and that people can go on with it. */
export async function assertSiteIsWhole(server, { token, views }) {
  for (const [path, expected] of Object.entries(views)) {
    assert.deepEqual(narrowed(await server.api.get(path), expected), expected);
  }

  const session = await server.api.post("/api/sessions", { name: "Ada", password: PASSWORD });
  const seats = { x: new Client(server.url, session), o: new Client(server.url, { token }) };
  for (const game of Object.values(views).filter((view) => view.status === "playing")) {
    const mover = game.opponent === "local" ? seats.x : seats[game.turn];
    const moved = await mover.post(`/api/games/${game.id}/moves`, { move: game.legal[0] });
    assert.equal(moved.ply, game.ply + 1);
  }
  const newcomers = await startGame(server);
  assert.equal((await newcomers.play(X_WINS)).result.winner, "x");
}
