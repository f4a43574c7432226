// What the database holds, read and changed behind the server's back.
import { until } from "./wait.js";

export const DAY_S = 86_400;

/** The names of stored cells, on the board of `game`. */
export function cellNames(cells, { width, height, layers }) {
  return cells.map((cell) => {
    const row = Math.floor(cell / width);
    const layer = layers > 1 ? `${Math.floor(row / height) + 1}:` : "";
    return `${layer}${String.fromCharCode(97 + (cell % width))}${(row % height) + 1}`;
  });
}

export async function storedMoves(server, game) {
  const [row] = await server.sql("SELECT moves::int[] FROM games WHERE id = $1", [game.id]);
  return cellNames(row.moves, game);
}

/** Makes it as if `seconds` had passed for one game. */
export function age(server, id, seconds) {
  return server.sql(
    `UPDATE games SET since_at_ms = since_at_ms - $2, check_at_ms = check_at_ms - $2
     WHERE id = $1`,
    [id, seconds * 1000],
  );
}

/** Makes the server look at a game's deadline now, and waits until it has. */
export async function checkDeadline(server, id) {
  await server.sql("UPDATE games SET check_at_ms = 1 WHERE id = $1 AND check_at_ms > 0", [id]);
  const unchecked = "SELECT FROM games WHERE id = $1 AND check_at_ms = 1";
  await until(async () => (await server.sql(unchecked, [id])).length === 0, "a deadline's check");
}

/** Adds `count` copies of a game, with new ids. */
export async function copyGame(server, id, count) {
  const columns = await server.sql(
    `SELECT column_name AS name FROM information_schema.columns
     WHERE table_name = 'games' AND column_name NOT IN ('id', 'serial') AND is_generated = 'NEVER'`,
  );
  const names = columns.map(({ name }) => name);
  await server.sql(
    `INSERT INTO games (id, ${names}) SELECT left(md5(id || n), 12), ${names}
     FROM games, generate_series(1, $2) n WHERE id = $1`,
    [id, count],
  );
}

/** Runs `work` while no server can take, or store a step of, a review that meets `condition`. */
export async function withReviewsHeld(server, work, condition = "true") {
  await server.sql(`
    CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE TRIGGER held BEFORE UPDATE OF held_until_ms ON reviews
    FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION skip()`);
  try {
    await work();
  } finally {
    await server.sql("DROP FUNCTION skip CASCADE");
  }
}
