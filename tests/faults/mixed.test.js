// Two servers under timed play, through a seeded mix of every trouble, two at a time.
// FAULT_SECONDS makes it last longer than one round of them, and FAULT_SEED picks another mix.
import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { test } from "node:test";
import { assertHas, resultBy, seededPicker } from "../support/games.js";
import { sql } from "../support/postgres.js";
import { cellNames } from "../support/stored.js";
import { Inbox, together, until } from "../support/wait.js";
import { assertCountedOnce, watch } from "./crowd.js";
import { lasting } from "./time.js";
import { startTroubledSite, TROUBLES } from "./troubles.js";

const SEED = Number(process.env.FAULT_SEED ?? 1);
const SECONDS = Number(process.env.FAULT_SECONDS ?? 0);

const TABLES = 4;
const CLOCK = { per_move: 4 };
const TROUBLE_MS = SECONDS ? [100, 800, 1800, 3000, 6000, 12_000] : [100, 100, 1500, 4500];
const CALM_MS = SECONDS ? [0, 1000, 6000, 12_000, 20_000] : [0, 300];
const SECOND_TRY_MS = 700;
const PATIENCE_MS = 120_000;

/** Someone who never wastes time: when a server fails or is slow, they ask the other one too. */
class Punctual {
  constructor(servers, first) {
    this.apis = servers.map(({ api }) => api);
    this.preferred = first;
  }

  async signUp(name) {
    const { token } = await this.ask("POST", "/api/players");
    this.apis = this.apis.map((api) => api.with({ authorization: `Bearer ${token}` }));
    const player = await this.ask("PATCH", "/api/me", { name });
    return Object.assign(this, { player, send: (...request) => this.apis[0].send(...request) });
  }

  /** Returns the body of the first answer that is not a 503. */
  async ask(method, path, body) {
    const answers = new Inbox();
    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    const attempt = async (server) => {
      const reply = await this.apis[server].send(method, path, body, leaving).catch((error) => {
        if (error instanceof assert.AssertionError) answers.put({ error });
      });
      if (!reply || reply.status === 503) return lasting(100);
      answers.put({ reply, server });
    };
    (async () => {
      for (let server = this.preferred; !leaving.signal.aborted; server = 1 - server) {
        await Promise.race([attempt(server), lasting(SECOND_TRY_MS)]);
        if (answers.all.length > 0) break;
      }
    })();

    const { error, reply, server } = await answers
      .next(undefined, `${method} ${path}`, PATIENCE_MS)
      .finally(() => leaving.abort());
    if (error) throw error;
    this.preferred = server;
    const isExpected = reply.status < 300 || reply.body.code === "game_over";
    assert.ok(isExpected, `${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  /** Plays a side until the game ends, or until `lastPly`. Returns every state that it was shown. */
  async play(id, side, pick, lastPly = Number.POSITIVE_INFINITY) {
    const shown = [await this.ask("GET", `/api/games/${id}`)];
    for (let game = shown[0]; !game.result && game.ply < lastPly; game = shown.at(-1)) {
      await lasting(pick([100, 200, 300]));
      const body = game.turn === side && { move: pick(game.legal), ply: game.ply };
      const moved = body && (await this.ask("POST", `/api/games/${id}/moves`, body));
      if (moved?.moves) assert.equal(moved.moves[body.ply], body.move);
      shown.push(moved?.moves ? moved : await this.ask("GET", `/api/games/${id}`));
    }
    return shown;
  }
}

/** Notes when this process was itself held up, since its players were not punctual then. */
function noteStalls(t) {
  const stalls = [];
  let last = performance.now();
  const timer = setInterval(() => {
    if (performance.now() - last > 1000) stalls.push(performance.now());
    last = performance.now();
  }, 100);
  t.after(() => clearInterval(timer));
  return stalls;
}

/** Plays one game, against the bot if there is no `o`. A deserter leaves it at its third move. */
async function playGame({ x, o, pick, deserts, servers }) {
  const mode = pick(["classic", "gravity", "misere"]);
  const fields = { mode, clock: CLOCK, rated: true, ...(!o && { opponent: "bot", level: 6 }) };
  const { id } = await x.ask("POST", "/api/games", fields);
  await o?.ask("POST", `/api/games/${id}/join`);

  const lastPly = deserts ? 2 : undefined;
  const began = performance.now();
  const seen = await Promise.all([
    x.play(id, "x", pick, lastPly),
    o?.play(id, "o", pick, lastPly) ?? [],
  ]);
  const watched = watch(pick(servers).api, id);
  return { id, deserts, shown: seen.flat(), watched, began, ended: performance.now() };
}

/** Runs each trouble once in a seeded order, and again until the time is up. Returns how many. */
async function makeTrouble(t, site) {
  const pick = seededPicker(SEED);
  const stopAt = performance.now() + SECONDS * 1000;
  const troubled = new Set();
  const plan = [];
  let count = 0;
  const addRound = () => {
    for (const left = [...TROUBLES]; left.length > 0; ) {
      const [trouble] = left.splice(left.indexOf(pick(left)), 1);
      const seed = pick([...Array(1000).keys()]);
      plan.push({ ...trouble, seed, one: pick([0, 1]), ms: pick(TROUBLE_MS), calm: pick(CALM_MS) });
    }
  };

  addRound();
  await together(2, async () => {
    while (SECONDS ? performance.now() < stopAt : plan.length > 0) {
      if (plan.length === 0) addRound();
      const { name, of, begin, seed, one, ms, calm } = plan.shift();
      await until(() => !troubled.has(of) && troubled.add(of), `the ${of}`, PATIENCE_MS);
      t.diagnostic(`${new Date().toISOString()} ${name} (server ${one}) for ${ms} ms`);
      const putRight = await begin(site, one, seededPicker(seed * 7919));
      await lasting(ms);
      await putRight();
      troubled.delete(of);
      count++;
      await lasting(calm);
    }
  });
  return count;
}

/** Checks a game against all that was shown of it, and returns its last state. */
async function audit(game, row, stalls) {
  const watched = await game.watched;
  const last = watched.at(-1);
  assert.deepEqual(
    [cellNames(row.cells, last), row.winner, row.ending],
    [last.moves, last.result.winner, last.result.reason],
  );
  for (const { moves } of [...game.shown, ...watched]) {
    assert.deepEqual(moves, last.moves.slice(0, moves.length));
  }
  const wasPunctual = !stalls.some((at) => at > game.began && at < game.ended + 1000);
  if (game.deserts) assertHas(last, { result: resultBy("timeout", "o") });
  else if (wasPunctual) assert.notEqual(last.result.reason, "timeout", JSON.stringify(row));
  return last;
}

test(`no move, result or clock is lost to a mix of troubles (seed ${SEED})`, async (t) => {
  const site = await startTroubledSite(64 + Math.ceil(SECONDS / 10));
  const { servers } = site;
  const players = await together(TABLES, (index) =>
    new Punctual(servers, index % 2).signUp(`Punctual ${index}`),
  );
  const stalls = noteStalls(t);

  let isOver = false;
  const games = [];
  const tables = together(TABLES + 1, async (table) => {
    const pick = seededPicker(SEED + table);
    const [x, o] = table < TABLES ? [players[table], players[(table + 1) % TABLES]] : [players[0]];
    for (let round = table; !isOver; round++) {
      games.push(await playGame({ x, o, pick, servers, deserts: round % 10 === 0 }));
    }
  });
  t.after(() => tables.finally(site.stop));
  const troubles = await makeTrouble(t, site).finally(() => {
    isOver = true;
  });
  await tables;

  await Promise.all(games.map(({ watched }) => watched));
  const rows = await sql(site.database, "SELECT *, moves::int[] AS cells FROM games");
  const rowOf = new Map(rows.map((row) => [row.id, row]));
  const results = await Promise.all(games.map((game) => audit(game, rowOf.get(game.id), stalls)));
  for (const player of players) await assertCountedOnce(player, results);

  const moves = results.reduce((sum, { ply }) => sum + ply, 0);
  const flags = results.filter(({ result }) => result.reason === "timeout").length;
  const deserted = games.filter(({ deserts }) => deserts).length;
  t.diagnostic(`${troubles} troubles, ${games.length} games, ${moves} moves`);
  t.diagnostic(`${flags} lost on time, ${deserted} deserted, ${stalls.length} stalls of the test`);
});
