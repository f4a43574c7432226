// A site with a long past, for the scale benchmark. Real games are played through the API, and SQL
// copies them among many players and adds up the results.
import assert from "node:assert/strict";
import { seededPicker, startGame } from "../../support/games.js";
import { connect } from "../../support/postgres.js";
import { until } from "../../support/wait.js";
import { startNoughts } from "../load/servers.js";

const GAMES_PER_PLAYER = 10;
const MODES = ["ultimate", "classic", "gomoku", "gravity", "qubic", "misere", "vanishing"];
const MODEL_GAMES = 40;
const DAY_MS = 86_400_000;
const SURVEY_PATIENCE_MS = 600_000;

/** Players are "p1", "p2" and so on. The lower the number, the more they have played. */
export const playerName = (number) => `p${number}`;

/** The first modes get the most games. */
async function playModelGames(server) {
  const pick = seededPicker(1);
  const x = await server.api.newPlayer();
  const o = await server.api.newPlayer();
  for (let i = 0; i < MODEL_GAMES; i++) {
    const mode = MODES[Math.floor((i / MODEL_GAMES) ** 2 * MODES.length)];
    const table = await startGame(server, { mode, rated: false }, { x, o });
    while (table.game.turn) await table.play(pick(table.game.legal));
  }
}

/** Every tenth is a bot. Returns the id before the first one's. */
async function addPlayers(db, count) {
  const { rows } = await db.query("SELECT max(id)::int AS last FROM players");
  await db.query(`
    INSERT INTO players (name, name_key, guest, bot)
    SELECT 'p' || n, 'p' || n, false, n % 10 = 0 FROM generate_series(1, ${count}) n`);
  return rows[0].last;
}

/** They are spread over 90 days, and crowd towards now so that today's ladder is long too. */
async function addGames(db, players, idBefore) {
  const count = players * GAMES_PER_PLAYER;
  const changed = {
    id: "left(md5(n::text), 12)",
    rated: "true",
    x_player: `${idBefore + 1} + x`,
    o_player: `${idBefore + 1} + CASE WHEN o = x THEN (o + 1) % ${players} ELSE o END`,
    created_at_ms: "at_ms - 60000",
    ended_at_ms: "at_ms",
  };
  const { fields } = await db.query("SELECT * FROM games LIMIT 0");
  const columns = fields.map(({ name }) => name).filter((name) => name !== "serial");
  await db.query(`
    CREATE TEMPORARY TABLE models AS SELECT row_number() OVER (ORDER BY serial), * FROM games;
    INSERT INTO games (${columns})
    SELECT ${columns.map((name) => changed[name] ?? `models.${name}`)}
    FROM (
      SELECT n, 1 + floor(random() * ${MODEL_GAMES})::int AS row_number,
        floor(random() ^ 2 * ${players})::int AS x, floor(random() ^ 2 * ${players})::int AS o,
        ${Date.now()} - (${90 * DAY_MS} * (1 - n::float8 / ${count}) ^ 4)::int8 AS at_ms
      FROM generate_series(1, ${count}) n) made
    JOIN models USING (row_number) ORDER BY n`);
}

/** The counts are true to the games. Ratings follow from the score, without replaying Glicko-2. */
async function addStandings(db) {
  const now = new Date();
  const day = Math.floor(now / DAY_MS);
  const week = Math.floor((day + 3) / 7);
  const month = (now.getUTCFullYear() - 1970) * 12 + now.getUTCMonth();
  const tally = (sinceMs) =>
    [1, 0, -1].map((score) => `count(*) FILTER (WHERE score = ${score} AND at_ms >= ${sinceMs})`);
  const period = (number, sinceMs) => [
    `${number} - (max(at_ms) < ${sinceMs})::int`,
    ...tally(sinceMs),
  ];
  const ifRated = (value) => `CASE WHEN mode IS NOT NULL THEN ${value} END`;
  const deviation = "greatest(60, 350 / sqrt(1 + count(*)))";

  await db.query(`
    CREATE TEMPORARY TABLE results AS
    SELECT player_id, mode, ended_at_ms AS at_ms,
      CASE WHEN winner = mark THEN 1 WHEN winner IS NULL THEN 0 ELSE -1 END AS score
    FROM games, LATERAL (VALUES (x_player, 'x'::mark), (o_player, 'o')) sides (player_id, mark)
    WHERE rated;

    INSERT INTO standings
    SELECT player_id, coalesce(mode, 'all'), bool_or(bot),
      ${["1500 + 500.0 * sum(score) / (count(*) + 2) + 40 * random()", deviation].map(ifRated)},
      ${["0.06", `${deviation} > 110`].map(ifRated)}, ${tally(0)},
      ${period(day, day * DAY_MS)}, ${period(week, (week * 7 - 3) * DAY_MS)},
      ${period(month, Date.UTC(1970, month))}
    FROM results JOIN players ON id = player_id
    GROUP BY player_id, ROLLUP (mode) ORDER BY random();

    INSERT INTO rating_points (player_id, mode, number, at_ms, rating)
    SELECT player_id, mode, count(*) OVER so_far, at_ms,
      1500 + 500 * sum(score) OVER so_far / (count(*) OVER so_far + 2)
    FROM results
    WINDOW so_far AS (PARTITION BY player_id, mode ORDER BY at_ms ROWS UNBOUNDED PRECEDING)`);
}

/** A table that was just vacuumed would flatter the indexes, so this leaves one that is due. */
async function wear(db) {
  await db.query("VACUUM ANALYZE");
  await db.query("ALTER TABLE standings SET (autovacuum_enabled = false)");
  await db.query("UPDATE standings SET draws = draws WHERE random() < 0.02");
  await db.query("CHECKPOINT");
}

/** Waits for a survey, and returns its length in seconds. The next is put off. */
async function survey(server) {
  await server.sql("UPDATE survey SET due_at_ms = 0");
  const ask = async (text) => (await server.sql(text)).length > 0;
  await until(() => ask("SELECT FROM survey WHERE due_at_ms > 0"), "the survey to start");
  const started = performance.now();
  const isDone = () => ask("SELECT FROM milestones WHERE mode = 'all' LIMIT 1");
  await until(isDone, "the survey to end", SURVEY_PATIENCE_MS);
  const seconds = (performance.now() - started) / 1000;
  await putOffSurvey(server);
  return seconds;
}

const putOffSurvey = (server) => server.sql(`UPDATE survey SET due_at_ms = now_ms() + ${DAY_MS}`);

/** Starts a server, which the caller stops. Returns `{server, players, surveySeconds}`. */
export async function startSite(players) {
  const server = await startNoughts();
  await playModelGames(server);
  await until(async () => {
    return (await server.sql("SELECT FROM survey WHERE due_at_ms > 0")).length > 0;
  }, "the first survey");
  await putOffSurvey(server);

  const db = await connect(server.database);
  // As a replica it skips the checks of foreign keys.
  await db.query("SET session_replication_role = replica; SET work_mem = '512MB'");
  await db.query("SELECT setseed(0.5)");
  await addGames(db, players, await addPlayers(db, players));
  await addStandings(db);
  await wear(db);
  await db.end();

  const [{ games }] = await server.sql("SELECT count(*)::int AS games FROM games WHERE rated");
  assert.equal(games, players * GAMES_PER_PLAYER);
  return { server, players, surveySeconds: await survey(server) };
}
