// Games between test players.
import assert from "node:assert/strict";

/** Classic games that X, moving first, wins, loses and draws. */
export const X_WINS = "a1 a2 b2 a3 c3";
export const O_WINS = "a2 a1 a3 b2 b1 c3";
export const DRAWN = "b2 a1 a2 c2 b1 b3 a3 c1 c3";

/** One game and the clients in its seats. `game` is the newest view that a call has returned. */
export class Table {
  constructor(game, x, o) {
    Object.assign(this, { game, x, o, id: game.id, path: `/api/games/${game.id}` });
  }

  /** Reads the game, as `query` asks. */
  async read(query = "") {
    this.game = await (this.x ?? this.o).get(this.path + query);
    return this.game;
  }

  /** Waits by long polling until `wanted` accepts the game, and returns it. */
  async until(wanted) {
    for (await this.read(); !wanted(this.game); ) {
      const { version } = this.game;
      await this.read(`?after=${version}&wait=30`);
      if (this.game.version === version) throw new Error(`Gave up waiting for ${wanted}.`);
    }
    return this.game;
  }

  /** `side` posts an action, such as "resign", which must succeed. */
  async act(side, action, body) {
    this.game = await this[side].post(`${this.path}/${action}`, body);
    return this.game;
  }

  /** `side` posts an action, and gets the whole reply, whatever it is. */
  attempt(side, action, body) {
    return this[side].send("POST", `${this.path}/${action}`, body);
  }

  /** `side` deletes an offer, which must succeed. */
  async decline(side, offer) {
    this.game = await this[side].delete(`${this.path}/${offer}`);
    return this.game;
  }

  /** Plays cells separated by spaces, each for the side whose turn it is. */
  async play(moves) {
    for (const move of moves.split(" ")) await this.act(this.game.turn, "moves", { move });
    return this.game;
  }

  /** The table of the agreed rematch. */
  async next() {
    const game = await (this.x ?? this.o).get(`/api/games/${this.game.rematch}`);
    return new Table(game, this.x, this.o);
  }
}

/**
 * Starts a game, classic unless `fields` says otherwise, between `x` and `o` or two new players.
 * `server` is anything with an `api`. In a local or bot game, `x` is the creator, on any side.
 */
export async function startGame(server, fields = {}, { x, o } = {}) {
  const table = await openGame(server, fields, x);
  if (table.game.status !== "waiting") return new Table(table.game, table.x, table.x);

  table.o = o ?? (await server.api.newPlayer());
  await table.act("o", "join");
  return table;
}

/** Creates a game as `startGame` does, but nobody joins. */
export async function openGame(server, fields = {}, creator = null) {
  const x = creator ?? (await server.api.newPlayer());
  return new Table(await x.post("/api/games", { mode: "classic", ...fields }), x, null);
}

/** Asks for a review, and follows it by long polling until it is finished. */
export async function finishedReview(client, fields) {
  let review = await client.post("/api/reviews", fields);
  while (review.status !== "finished") {
    const { id, tag } = review;
    review = await client.get(`/api/reviews/${id}?after=${tag}&wait=30`);
    if (review.tag === tag) throw new Error(`Gave up waiting for the review ${id}.`);
  }
  return review;
}

/** Checks that `game` has these fields, whatever else it has. */
export function assertHas(game, fields) {
  const actual = Object.fromEntries(Object.keys(fields).map((name) => [name, game[name]]));
  assert.deepEqual(actual, fields);
}

/** The result of a game that ended with no line. */
export const resultBy = (reason, winner) => ({ winner, reason, lines: [] });

/** A function that picks from a list, the same way on every run. */
export function seededPicker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}
