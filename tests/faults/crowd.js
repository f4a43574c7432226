// People who keep playing through a fault, and remember all that they were told.
import assert from "node:assert/strict";
import { Client } from "../support/client.js";
import { seededPicker } from "../support/games.js";
import { sql } from "../support/postgres.js";
import { openSocket } from "../support/socket.js";
import { cellNames } from "../support/stored.js";
import { together, until, within } from "../support/wait.js";

const MODES = ["classic", "gravity", "ultimate", "misere"];
const PATIENCE_MS = 60_000;

/** Sends a request again after a lost connection or a 503, as a page does. All else must be OK. */
export function persist(client, method, path, body) {
  const attempt = async () => {
    const reply = await client.send(method, path, body).catch((error) => {
      if (!["ECONNRESET", "ECONNREFUSED", "EPIPE"].includes(error.code)) throw error;
    });
    if (!reply || reply.status === 503) return null;
    assert.ok(reply.status < 300, `${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body ?? reply.text;
  };
  return until(attempt, `${method} ${path} to succeed`, PATIENCE_MS);
}

/** Its `get` and `post` persist. `send` still shows the first answer, whatever that is. */
class PersistentClient extends Client {
  get(path) {
    return persist(this, "GET", path);
  }

  post(path, body) {
    return persist(this, "POST", path, body);
  }
}

/** Makes a player who is not put off by a 503, which any stall of a few seconds brings. */
export async function signUp(api) {
  const { player, token } = await persist(api, "POST", "/api/players");
  return Object.assign(new PersistentClient(api.url, { token, headers: api.headers }), { player });
}

/**
 * Watches a game to its end, and returns every state that it was shown. It reconnects only when
 * its socket closes, so an open socket that misses the end is caught.
 */
export async function watch(api, id) {
  const shown = [];
  while (!shown.at(-1)?.result) {
    const socket = await until(
      () => openSocket(api, id).catch(() => null),
      "a socket",
      PATIENCE_MS,
    );
    const end = new Promise((resolve) => {
      const look = () => socket.inbox.all.some(({ game }) => game?.result) && resolve();
      socket.socket.on("message", look);
      look();
    });
    await within(Promise.race([end, socket.ended]), `a watcher of ${id} to catch up`, PATIENCE_MS);
    socket.socket.terminate();
    for (const message of socket.inbox.all) {
      // A socket whose game cannot be read says so, and stays open until it can.
      if (message.type === "error") assert.equal(message.code, "unavailable");
      else shown.push(message.game);
    }
  }
  return shown;
}

/** Checks that a player's standings and ratings hold each of its `games` exactly once. */
export async function assertCountedOnce(client, games) {
  const { id, name } = client.player;
  const sideIn = (game) => ["x", "o"].find((side) => game.players[side].id === id);
  const own = games.filter(sideIn);
  for (const mode of ["all", ...new Set(own.map((game) => game.mode))]) {
    const played = own.filter((game) => mode === "all" || game.mode === mode);
    const wins = played.filter((game) => game.result.winner === sideIn(game)).length;
    const draws = played.filter((game) => game.result.winner === null).length;
    const query = new URLSearchParams({ mode, player: name });
    const row = (await persist(client, "GET", `/api/leaderboard?${query}`)).own;
    assert.deepEqual([row.games, row.wins, row.draws], [played.length, wins, draws], mode);
    if (mode === "all") continue;

    // Each game starts from the rating that another left, unless an update was lost.
    const changes = played.map((game) => game.ratings[sideIn(game)]);
    assert.deepEqual(
      [...changes.map(({ before }) => before), row.rating].sort(),
      [1500, ...changes.map(({ after }) => after)].sort(),
    );
  }
}

class Crowd {
  /** For each game, its `last` acknowledged state and all the states `shown` on the way. */
  games = [];
  #leaving = false;
  #moves;
  #lanes;

  constructor(apis, size) {
    this.apis = apis;
    this.#moves = Array(size).fill(0);
  }

  async start() {
    const size = this.#moves.length;
    // Everyone has a seat at two tables, so that results contend for the same standings.
    this.players = await together(size, (index) => signUp(this.apis[index % this.apis.length]));
    this.#lanes = together(size, async (lane) => {
      const pick = seededPicker(lane);
      while (!this.#leaving) await this.#playGame(lane, pick);
    });
    await this.progress();
    return this;
  }

  async #playGame(lane, pick) {
    const seats = { x: this.players[lane], o: this.players[(lane + 1) % this.players.length] };
    const { id } = await persist(seats.x, "POST", "/api/games", { mode: pick(MODES) });
    const acknowledged = [await persist(seats.o, "POST", `/api/games/${id}/join`)];
    const play = async () => {
      for (let game = acknowledged[0]; game.turn; ) {
        const body = { move: pick(game.legal), ply: game.ply };
        const before = game.moves;
        game = await persist(seats[game.turn], "POST", `/api/games/${id}/moves`, body);
        assert.deepEqual(game.moves, [...before, body.move]);
        acknowledged.push(game);
        this.#moves[lane]++;
      }
    };
    const [, ...watched] = await Promise.all([play(), ...this.apis.map((api) => watch(api, id))]);
    this.games.push({ last: acknowledged.at(-1), shown: [...acknowledged, ...watched.flat()] });
  }

  /** Waits until every table has had more moves acknowledged. */
  progress() {
    const goals = this.#moves.map((count) => count + 5);
    const reached = () => this.#moves.every((count, lane) => count >= goals[lane]);
    return Promise.race([this.#lanes, until(reached, "play to go on", PATIENCE_MS)]);
  }

  /** Starts no more games. */
  leave() {
    this.#leaving = true;
    return this.#lanes;
  }

  /** Plays on a little, finishes every game, and compares it all with the database. */
  async finishAndAudit(database) {
    await this.progress();
    await this.leave();
    const rows = await sql(database, "SELECT *, moves::int[] AS cells FROM games");
    for (const { last, shown } of this.games) {
      const row = rows.find(({ id }) => id === last.id);
      assert.deepEqual(
        [cellNames(row.cells, last), row.winner, row.ending, row.version],
        [last.moves, last.result.winner, last.result.reason, last.version],
      );
      for (const { moves } of shown) assert.deepEqual(moves, last.moves.slice(0, moves.length));
    }
    const results = this.games.map(({ last }) => last);
    for (const client of this.players) await assertCountedOnce(client, results);
  }
}

/** Starts play for the test `t`. Neighbours take turns among `apis`, and watchers use each. */
export function startCrowd(t, apis) {
  const crowd = new Crowd(apis, 6);
  t.after(() => crowd.leave());
  return crowd.start();
}
