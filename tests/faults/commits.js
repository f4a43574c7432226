// Stops a commit at its last step, so that a test can choose what happens in that moment.
import { connect } from "../support/postgres.js";
import { until } from "../support/wait.js";

const LOCK = 7331;

/**
 * Makes commits that change game `id` wait. `reached()` resolves when one does, and `open()` lets
 * it finish.
 */
export async function holdCommits(database, id) {
  const gate = await connect(database);
  await gate.query(`
    SELECT pg_advisory_lock(${LOCK});
    CREATE OR REPLACE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS 'BEGIN PERFORM pg_advisory_xact_lock(${LOCK}); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER "gate ${id}" AFTER UPDATE ON games INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.id = '${id}') EXECUTE FUNCTION wait_at_gate()`);

  const waiting = `SELECT FROM pg_locks WHERE objid = ${LOCK} AND NOT granted`;
  return {
    reached: () => until(async () => (await gate.query(waiting)).rowCount, "a commit"),
    open: () => gate.end(),
  };
}
