// Tournaments between test players.
import assert from "node:assert/strict";
import { Client } from "./client.js";
import { DRAWN, O_WINS, Table, X_WINS } from "./games.js";

const MOVES = { x: X_WINS, o: O_WINS, draw: DRAWN };

/** One tournament, its organiser and its entrants. `state` is the newest view of it. */
export class Contest {
  /** Clients, in the order of joining. Each has its player's `id`. */
  entrants = [];

  constructor(server, organiser, state) {
    Object.assign(this, { server, organiser, state, id: state.id });
    this.path = `/api/tournaments/${state.id}`;
  }

  /** A new guest joins. */
  async join(name) {
    const reply = await this.server.api.post(`${this.path}/join`, { name });
    const entrant = Object.assign(new Client(this.server.url, reply), { id: reply.you });
    this.entrants.push(entrant);
    this.state = reply;
    return entrant;
  }

  entrant(id) {
    return this.entrants.find((entrant) => entrant.id === id);
  }

  /** A row of the standings. */
  row({ id }) {
    return this.state.standings.find((row) => row.player_id === id);
  }

  get openGames() {
    return this.state.games.filter((game) => game.status === "playing");
  }

  /** The organiser posts "start", "pause" or "finish". */
  async order(verb) {
    this.state = await this.organiser.post(`${this.path}/${verb}`);
    return this.state;
  }

  async read(query = "") {
    this.state = await this.server.api.get(this.path + query);
    return this.state;
  }

  /** Waits by long polling until `wanted` accepts the tournament, and returns it. */
  async until(wanted) {
    for (await this.read(); !wanted(this.state); ) {
      const { version } = this.state;
      await this.read(`?after=${version}&wait=30`);
      assert.ok(this.state.version > version, `Gave up waiting for ${wanted}.`);
    }
    return this.state;
  }

  /** The table of one of the tournament's `games`. */
  async table({ id, x, o }) {
    const game = await this.server.api.get(`/api/games/${id}`);
    return new Table(game, this.entrant(x), this.entrant(o));
  }

  /** Plays a classic game to a result: "x", "o" or "draw". */
  async play(game, result = "x") {
    return (await this.table(game)).play(MOVES[result]);
  }

  /** Lets the break after the latest games pass, by moving their stored times back. */
  async skipBreak() {
    await this.server.sql(
      `WITH held AS (UPDATE tournaments SET check_at_ms = 1, version = version + 1 WHERE id = $1)
       UPDATE pairings SET ended_at_ms = ended_at_ms - 5000 WHERE tournament = $1 AND absent IS NULL`,
      [this.id],
    );
  }

  /** Plays every open game, and waits for the next round or the finish. */
  async playRound(resultOf = () => "x") {
    const { round } = this.state;
    await Promise.all(this.openGames.map((game) => this.play(game, resultOf(game))));
    await this.skipBreak();
    return this.until((state) => state.round > round || state.status === "finished");
  }
}

/** Makes a classic tournament, which `size` new guests join as "Player 1" and so on. */
export async function openContest(server, fields = {}, size = 0) {
  const organiser = await server.api.newPlayer();
  // A long clock allows 90 s for a first move, which a busy machine may need.
  const clock = { initial: 3600 };
  const made = await organiser.post("/api/tournaments", { mode: "classic", clock, ...fields });
  const contest = new Contest(server, organiser, made);
  for (let number = 1; number <= size; number++) await contest.join(`Player ${number}`);
  return contest;
}

export async function startContest(server, fields, size) {
  const contest = await openContest(server, fields, size);
  await contest.order("start");
  return contest;
}

/** The same for both games of a pair. */
export const pairOf = ({ x, o }) => [x, o].sort().join(" ");
