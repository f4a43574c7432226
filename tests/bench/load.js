// The load benchmark: node tests/bench/load.js [--seconds N] [--soak N] [PART...]
// It prints Markdown. docs/performance.md has its figures, and says how to read them.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import * as dialects from "./load/dialects.js";
import { buildGenerator } from "./load/generator.js";
import { installPeer, postgresLimit, startNoughts, withPeer } from "./load/servers.js";
import * as load from "./load/workloads.js";

const SOAK_WINDOWS = 10;

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "5" }, soak: { type: "string", default: "120" } },
  allowPositionals: true,
});
const seconds = Number(values.seconds);

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function table(title) {
  console.log();
  row(
    title,
    "a second",
    "median, ms",
    "99%, ms",
    "CPU each, µs: server",
    "PostgreSQL",
    "generator",
  );
  row(...Array(7).fill("---"));
}

function show(name, measured) {
  const times = [50, 99].map((percent) => measured.percentileMs(percent));
  const cpu = ["server", "postgres", "generator"].map((process) => measured.cpuUs(process));
  row(name, ...[measured.rate, ...times, ...cpu].map(figure));
  return measured;
}

/** Every move that was counted must be in the database. */
async function storedMoves(server, { dialect = dialects.noughts, ...options } = {}) {
  const query = "SELECT coalesce(sum(cardinality(moves)), 0)::int AS n FROM games WHERE level = 0";
  const stored = async () => (await server.sql(query))[0].n;
  const before = await stored();
  const measured = await load.moves(server, dialect, { seconds, ...options });
  assert.equal((await stored()) - before, measured.played);
  return measured;
}

const PEERS = [
  ["boardgame.io on PostgreSQL", (server, use) => withPeer(server, use)],
  ["boardgame.io, no database", (_, use) => withPeer(null, use)],
];

const parts = {
  async moves(server) {
    table("Moves");
    show("Noughts", await storedMoves(server));
    show("Noughts, with inboxes", await storedMoves(server, { dialect: dialects.page }));
  },

  async peer(server) {
    installPeer();
    table("Moves, side by side");
    const own = show("Noughts", await storedMoves(server));
    show("Noughts, unrated games", await storedMoves(server, { dialect: dialects.unrated }));
    const ratios = [];
    for (const [name, start] of PEERS) {
      const play = (peer) => load.moves(peer, dialects.peer, { seconds });
      const theirs = show(name, await start(server, play));
      const sooner = theirs.percentileMs(99) / own.percentileMs(99);
      ratios.push(`${figure(own.rate / theirs.rate)} times the rate of ${name}`);
      ratios.push(`1/${figure(sooner)} of its 99th percentile`);
    }
    const limit = await postgresLimit(server, seconds);
    ratios.push(`${figure((100 * own.rate) / limit)}% of pgbench's ${figure(limit)} rows a second`);
    console.log(`\nNoughts has ${ratios.join("; ")}.`);
  },

  async games(server) {
    installPeer();
    table("Moves, with making and joining games");
    show("Noughts", (await load.wholeGames(server, dialects.noughts, { seconds }))[0]);
    for (const [name, start] of PEERS) {
      const play = (peer) => load.wholeGames(peer, dialects.peer, { seconds });
      show(name, (await start(server, play))[0]);
    }
  },

  async idle(server) {
    installPeer();
    await server.restart();
    const own = await load.idleSockets(server, dialects.noughts, 10_000);
    await server.restart();
    const page = await load.idleSockets(server, dialects.page, 10_000);
    const theirs = await withPeer(null, (peer) => load.idleSockets(peer, dialects.peer, 10_000));
    console.log(
      `\nAn idle socket of 10,000: ${figure(own)} KiB; ${figure(page)} with an inbox; ${figure(theirs)} in boardgame.io.`,
    );
  },

  async scale(server) {
    table("Moves in Noughts");
    show("1 game at once", await storedMoves(server, { atOnce: 1, games: 50 }));
    show("50 games at once", await storedMoves(server));
    show("500 games at once", await storedMoves(server, { atOnce: 500, games: 2000 }));
    const busy = await load.withBusyBots(server, 8, () => storedMoves(server));
    show(`50 games, and 8 against level 6 (${busy.botMoves} bot moves)`, busy);
    show("1 game with 5,000 spectators", await load.spectators(server, 5000));
  },

  async reads(server) {
    table("Reads");
    const read = (path, more) => load.reads(server, { path, seconds, ...more });
    await load.wholeGames(server, dialects.noughts, { seconds: 1 });
    show("A game", await read("/api/games/$G"));
    const unchanged = { headers: ['If-None-Match: "$E"'], status: 304 };
    show("A game that has not changed", await read("/api/games/$G", unchanged));
    show("50 rows of the leaderboard", await read("/api/leaderboard?mode=classic"));
  },

  async soak(server) {
    table("Soak: games so far, the server's memory");
    const options = { seconds: Number(values.soak) / SOAK_WINDOWS, windows: SOAK_WINDOWS };
    let games = 0;
    for (const window of await load.wholeGames(server, dialects.noughts, options)) {
      games += window.count / 9;
      show(`${figure(games)}, ${figure(window.residentKiB / 1024)} MiB`, window);
    }
  },
};

const chosen = positionals.length > 0 ? positionals : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name)) || !(seconds > 0)) {
  console.error(`Usage: load.js [--seconds N] [--soak N] [${Object.keys(parts).join("|")}]...`);
  process.exit(2);
}

buildGenerator();
const server = await startNoughts();
for (const name of chosen) await parts[name](server);
await server.stop();
