// The soak: a steady mix of everything, reported stretch by stretch so that any drift shows.
import { setTimeout as sleep } from "node:timers/promises";
import { startContest } from "../../support/tournaments.js";
import * as dialects from "./dialects.js";
import { residentKiB } from "./processes.js";
import { showRow, showTable } from "./report.js";
import { startNoughts } from "./servers.js";
import { wholeGames } from "./workloads.js";

const STRETCHES = 10;
const TABLES = 250;
const THINKING_MS = 250; // for a move, on average: so 1,000 moves a second
const EACH_PLAYER_DOES = 50; // so that nobody runs out of puzzles
const REVIEWED_MODES = ["classic", "ultimate", "gravity"];

/** Each does one of its kind. They are run over and over beside the games. */
const SIDELINES = {
  async tournaments(server) {
    const contest = await startContest(server, { system: "swiss", rounds: 3, rated: true }, 16);
    while (contest.state.status !== "finished") {
      await contest.playRound();
      await sleep(500);
    }
  },

  async puzzles(_, player) {
    const { id, legal } = await player.get("/api/puzzles/next");
    await player.post(`/api/puzzles/${id}/attempts`, { moves: [legal[0]] });
    await sleep(100);
  },

  async reviews(_, player, count) {
    const mode = REVIEWED_MODES[count % REVIEWED_MODES.length];
    let game = await player.post("/api/games", { mode, opponent: "local" });
    while (game.status === "playing") {
      const move = game.legal[Math.floor(Math.random() * game.legal.length)];
      game = await player.post(`/api/games/${game.id}/moves`, { move });
    }
    let review = await player.post("/api/reviews", { game: game.id });
    while (review.status !== "finished") {
      await sleep(500);
      review = await player.get(`/api/reviews/${review.id}`);
    }
    await sleep(2000);
  },
};

/** Returns how many of each have been done so far, and a function that stops them. */
function startSidelines(server) {
  const counts = {};
  let running = true;
  const loops = Object.entries(SIDELINES).map(async ([name, doOne]) => {
    counts[name] = 0;
    for (let player; running; counts[name]++) {
      if (counts[name] % EACH_PLAYER_DOES === 0) player = await server.api.newPlayer();
      await doOne(server, player, counts[name]);
    }
  });
  const stop = () => {
    running = false;
    return Promise.all(loops);
  };
  return { counts, stop };
}

/** Games only pile up, so their size is given per game. The same players' standings should not. */
async function sizes(server) {
  const [row] = await server.sql(`
    SELECT games::float8, pg_table_size('games')::float8 / games AS game,
      pg_indexes_size('games')::float8 / games AS game_indexes,
      pg_total_relation_size('standings')::float8 / 2 ^ 20 AS standings,
      (SELECT sum(n_dead_tup)::float8 FROM pg_stat_user_tables) AS dead
    FROM (SELECT max(serial) AS games FROM games) counted`);
  return Object.values(row);
}

export async function soak(seconds) {
  const server = await startNoughts();
  const sidelines = startSidelines(server);
  const dialect = dialects.thinking(dialects.page, THINKING_MS);
  const games = wholeGames(server, dialect, { clients: TABLES, seconds: seconds / STRETCHES });
  showTable([
    ...["Soak: seconds", "moves a second", "median, ms", "99%, ms", "server's MiB", "games"],
    ...["bytes a game", "and in indexes", "standings, MiB", "dead rows", ...Object.keys(SIDELINES)],
  ]);
  for (let stretch = 1, elapsed = 0; stretch <= STRETCHES; stretch++) {
    const { value: measured } = await games.next();
    elapsed += measured.seconds;
    showRow([
      ...[elapsed, measured.rate, measured.percentileMs(50), measured.percentileMs(99)],
      ...[residentKiB(server.pid) / 1024, ...(await sizes(server))],
      ...Object.values(sidelines.counts),
    ]);
  }
  await games.return();
  await sidelines.stop();
  await server.stop();
}
