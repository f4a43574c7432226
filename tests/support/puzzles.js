// Puzzles, picked by what they are like and never by id, since the stock can change.
import assert from "node:assert/strict";
import { Client } from "./client.js";

class Exercise {
  constructor(anybody, puzzle, line) {
    Object.assign(this, { anybody, puzzle, line, id: puzzle.id });
    this.path = `/api/puzzles/${puzzle.id}`;
  }

  attempt(client, moves) {
    return client.post(`${this.path}/attempts`, { moves });
  }

  solve(client) {
    return this.attempt(client, this.line);
  }

  async fail(client) {
    const { move } = await this.firstMove(({ status }) => status === "failed");
    return this.attempt(client, [move]);
  }

  /** The first `{move, verdict}` whose verdict is wanted, if any. It asks with no token. */
  async firstMove(wanted) {
    for (const move of this.puzzle.legal) {
      const verdict = await this.attempt(this.anybody, [move]);
      if (wanted(verdict, move)) return { move, verdict };
    }
    return null;
  }
}

/** A puzzle with its solution as `line`. Reading that changes nothing for any player. */
export async function openPuzzle({ url }, id) {
  const anybody = new Client(url);
  const puzzle = await anybody.get(`/api/puzzles/${id}`);
  const { line } = await anybody.post(`/api/puzzles/${id}/solution`);
  return new Exercise(anybody, puzzle, line);
}

/** The puzzles of a mode whose wins take so many plies, in a fixed order. */
export async function* puzzlesOf(server, mode, plies) {
  const { puzzles } = await server.api.get(`/api/puzzles?mode=${mode}`);
  for (const { id } of puzzles.filter((it) => it.plies === plies)) yield openPuzzle(server, id);
}

/** The first `count` of those. */
export async function pickPuzzles(server, mode, plies, count) {
  const picked = [];
  for await (const exercise of puzzlesOf(server, mode, plies)) {
    if (picked.push(exercise) === count) return picked;
  }
  assert.fail(`Fewer than ${count} puzzles of ${mode} take ${plies} plies.`);
}

/** The first of those that has a first move with a wanted verdict: `{exercise, move, verdict}`. */
export async function pickPuzzleWith(server, mode, plies, wanted) {
  for await (const exercise of puzzlesOf(server, mode, plies)) {
    const found = await exercise.firstMove((verdict, move) => wanted(verdict, move, exercise));
    if (found) return { exercise, ...found };
  }
  assert.fail(`No puzzle of ${mode} in ${plies} plies has a move with ${wanted}.`);
}
