// The load benchmark: node tests/bench/load.js [--seconds N] [--baseline PROGRAM] [--soak N] [PART...]
// It prints Markdown. docs/performance.md has its figures, and says how to read them.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import * as dialects from "./load/dialects.js";
import { buildGenerator } from "./load/generator.js";
import { figure, showLoads, showRatios, showTable } from "./load/report.js";
import { postgresLimit, startNoughts, withPeers, withServers } from "./load/servers.js";
import { soak } from "./load/soak.js";
import * as load from "./load/workloads.js";

const IDLE_SOCKETS = 10_000;
const PEER_GAMES = 100; // in a turn, which takes the peer seconds

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: "string", default: "5" },
    baseline: { type: "string" },
    soak: { type: "string" },
  },
  allowPositionals: true,
});
const seconds = Number(values.seconds);

/** This build as "Noughts", and then the "Baseline" if there is one. Each has its own PostgreSQL. */
const builds = {};

/** One load for each of `servers`, under the server's name and `suffix`. */
const each = (servers, make, suffix = "") =>
  Object.fromEntries(Object.entries(servers).map(([name, at]) => [name + suffix, make(at)]));

async function storedMoves() {
  const query = "SELECT coalesce(sum(cardinality(moves)), 0)::int AS n FROM games WHERE level = 0";
  const counts = await Promise.all(Object.values(builds).map((server) => server.sql(query)));
  return counts.reduce((sum, [{ n }]) => sum + n, 0);
}

/** Runs loads of moves in turns. Every move that a build was sent must be in its database. */
async function play(loads, peersLoads = {}) {
  const before = await storedMoves();
  const results = await load.inTurns(seconds, { ...loads, ...peersLoads });
  const played = Object.keys(loads).reduce((sum, name) => sum + results[name].withWarmUp, 0);
  assert.equal((await storedMoves()) - before, played);
  return results;
}

const moves = (dialect, options) => (server) => load.moves(server, dialect, options);
const wholeGames = (dialect) => (server) => load.wholeGames(server, dialect);

const parts = {
  async moves(server) {
    const results = await play({
      ...each(builds, moves(dialects.noughts)),
      "Noughts, with inboxes": load.moves(server, dialects.page),
    });
    showLoads("Moves", results);
    showRatios(results);
  },

  async peer(server) {
    const own = {
      ...each(builds, moves(dialects.noughts)),
      "Noughts, unrated games": load.moves(server, dialects.unrated),
    };
    const results = await withPeers(server, (peers) =>
      play(own, each(peers, moves(dialects.peer, { games: PEER_GAMES }))),
    );
    showLoads("Moves, with the peer", results);
    showRatios(results);
    const limit = await postgresLimit(server, seconds);
    const share = figure((100 * results.Noughts.rate) / limit);
    console.log(`\nNoughts has ${share}% of pgbench's ${figure(limit)} rows a second.`);
  },

  async games(server) {
    const results = await withPeers(server, (peers) =>
      play(each(builds, wholeGames(dialects.noughts)), each(peers, wholeGames(dialects.peer))),
    );
    showLoads("Moves, with making and joining games", results);
    showRatios(results);
  },

  async reads() {
    await load.inTurns(1, each(builds, wholeGames(dialects.noughts)));
    const reads = {
      "Polls of a game": { path: "/api/games/$G" },
      "Polls answered 304": { path: "/api/games/$G", unchanged: true },
      "50 rows of the leaderboard": { path: "/api/leaderboard?mode=classic" },
    };
    for (const [title, read] of Object.entries(reads)) {
      const loads = each(builds, (server) => load.reads(server, read));
      const results = await load.inTurns(seconds, loads);
      showLoads(title, results);
      showRatios(results);
    }
  },

  async idle(server) {
    const rows = [];
    const measure = async (name, at, dialect) =>
      rows.push([name, await load.idleSockets(at, dialect, IDLE_SOCKETS)]);
    for (const [name, build] of Object.entries(builds)) {
      await build.restart();
      await measure(name, build, dialects.noughts);
    }
    await server.restart();
    await measure("Noughts, with an inbox", server, dialects.page);
    await withPeers(null, async (peers) => {
      for (const [name, peer] of Object.entries(peers)) await measure(name, peer, dialects.peer);
    });
    showTable([`An idle socket of ${figure(IDLE_SOCKETS)}`, "KiB"], rows);
  },

  async scale(server) {
    const fifty = () => load.moves(server, dialects.noughts);
    const results = await play({
      "1 game at once": load.moves(server, dialects.noughts, { atOnce: 1, games: 50 }),
      "50 games at once": fifty(),
      "500 games at once": load.moves(server, dialects.noughts, { atOnce: 500, games: 2000 }),
    });
    const { busy, botMoves } = await load.withBusyBots(server, 8, () => play({ busy: fifty() }));
    results[`50 games, and 8 against level 6 (${botMoves} bot moves)`] = busy;
    results["1 game with 5,000 spectators"] = await load.spectators(server, 5000);
    showLoads("Moves in Noughts", results);
  },

  /** Not in turns, since every server that runs hears of every move. */
  async servers(server) {
    const results = {};
    for (const count of [1, 2, 4]) {
      const playOn = (site) =>
        play({
          [count === 1 ? "1 server" : `${count} servers`]: load.moves(site, dialects.noughts),
        });
      Object.assign(results, await withServers(server, count, playOn));
    }
    showLoads("Moves, a game's players on different servers", results, {
      bystander: "a server that watches nothing",
    });
  },
};

const chosen = positionals.length > 0 || values.soak ? positionals : Object.keys(parts);
const isSound = seconds > 0 && (!values.soak || Number(values.soak) > 0);
if (!isSound || !chosen.every((name) => Object.hasOwn(parts, name))) {
  const names = Object.keys(parts).join("|");
  console.error(`Usage: load.js [--seconds N] [--baseline PROGRAM] [--soak N] [${names}]...`);
  process.exit(2);
}

buildGenerator();
if (chosen.length > 0) {
  builds.Noughts = await startNoughts();
  if (values.baseline) builds.Baseline = await startNoughts({ program: resolve(values.baseline) });
  for (const name of chosen) await parts[name](builds.Noughts);
  for (const server of Object.values(builds)) await server.stop();
}
if (values.soak) await soak(Number(values.soak));
