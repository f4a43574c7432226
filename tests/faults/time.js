// The time of a site under test: its database's clock, and its games' clocks.
import { sql } from "../support/postgres.js";
import { until } from "../support/wait.js";

/** Lets a fault last, or a slow client dawdle. It is never a way to wait for the server. */
export { setTimeout as lasting } from "node:timers/promises";

/** Sets the database's clock to the true time plus `offsetMs`. */
export const setDatabaseClock = (database, offsetMs) =>
  sql(
    database,
    `CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint LANGUAGE sql VOLATILE
     RETURN (date_part('epoch', clock_timestamp()) * 1000)::bigint + ${offsetMs}`,
  );

/** Sets the database's clock to `atMs` since the epoch, from where it runs on. */
export const setDatabaseTime = (database, atMs) => setDatabaseClock(database, atMs - Date.now());

/** Leaves `side`, which is to move, `leftMs` from the latest heartbeat or the end of its pause. */
export const leaveTime = (database, { id }, side, leftMs) =>
  sql(
    database,
    `UPDATE games SET ${side}_left_ms = $2, down_ms = h.down_ms,
       since_at_ms = h.beat_at_ms + h.pause_ms, check_at_ms = h.beat_at_ms
     FROM heartbeat h WHERE id = $1`,
    [id, leftMs],
  );

/**
 * As `until`, for what a survey of the leaderboard brings about. It asks for one at every try, since
 * a survey that is under way ends by putting off the next.
 */
export const untilSurveyed = (database, probe, what) =>
  until(async () => {
    await sql(database, "UPDATE survey SET due_at_ms = 0");
    return probe();
  }, what);
