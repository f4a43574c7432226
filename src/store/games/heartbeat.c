#include "store/games/heartbeat.h"

/* Written as the index games_timed has it. */
#define IS_TIMED "status = 'playing' AND per_move_s + initial_s > 0"

enum {
    MAX_TRIES = 10
};

enum error heartbeat_is_lost(void)
{
    return FAIL(ERR_INTERNAL, "The database has lost its heartbeat row.");
}

static struct uptime read_uptime(struct db *db)
{
    struct uptime uptime;
    uptime.beat_at_ms = db_read_int(db);
    uptime.pause_ms = db_read_int(db);
    uptime.down_ms = db_read_int(db);
    uptime.set_back_ms = db_read_int(db);
    return uptime;
}

/*
 * It reads and then writes if the row is unchanged. Holding a lock between the two would let one
 * server that hangs stop the others.
 */
static enum error try_to_record(struct db *db, int64_t server_id, struct beat beat, bool *recorded)
{
    static const char read_sql[] =
        "SELECT " MOMENT_COLUMNS
        ", moment.xmin, ("
        "  SELECT min(beat_at_ms) FROM servers"
        "  WHERE id <> $1 AND beat_at_ms >= moment.now_ms + moment.set_back_ms - $2),"
        "  (SELECT serial FROM games WHERE " IS_TIMED
        " ORDER BY serial DESC LIMIT 1) "
        "FROM (SELECT *, xmin FROM now_ms(), heartbeat WHERE only_row LIMIT 1) moment";

    /* `like_a_move` changes nothing, but waits for the same table lock as a move. */
    static const char write_sql[] =
        "WITH beat AS ("
        "  UPDATE heartbeat SET (beat_at_ms, pause_ms, down_ms, set_back_ms) = ($1, $2, $3, $4)"
        "  WHERE only_row AND xmin = $5 RETURNING true), "
        "own AS ("
        "  INSERT INTO servers SELECT $6::int8, pg_backend_pid(), $7 FROM beat ON CONFLICT (id)"
        "  DO UPDATE SET (backend, beat_at_ms) = (excluded.backend, excluded.beat_at_ms)), "
        "gone AS (DELETE FROM servers WHERE EXISTS (TABLE beat) AND id <> $6 AND beat_at_ms < $8), "
        "like_a_move AS (UPDATE games SET version = version WHERE false) "
        "TABLE beat";

    TRY(db_run(db, read_sql, DB_PARAMS(DB_INT(server_id), DB_INT(SERVER_GONE_MS))));
    if (!db_next_row(db))
        return heartbeat_is_lost();
    int64_t now_ms = db_read_int(db);
    struct uptime before = read_uptime(db);
    int64_t row_version = db_read_int(db);
    beat.others_at_ms = db_read_int(db);
    beat.has_clocks = db_read_int(db) != 0;

    struct uptime after = uptime_after_beat(before, now_ms, beat);
    int64_t steady_ms = now_ms + after.set_back_ms;
    TRY(db_run(db, write_sql,
               DB_PARAMS(DB_INT(after.beat_at_ms), DB_INT(after.pause_ms), DB_INT(after.down_ms),
                         DB_INT(after.set_back_ms), DB_INT(row_version), DB_INT(server_id),
                         DB_INT(steady_ms - beat.waited_ms), DB_INT(steady_ms - SERVER_GONE_MS))));
    *recorded = db_next_row(db);
    return OK;
}

enum error heartbeat_record(struct db *db, int64_t server_id, struct beat beat)
{
    /* A server that was killed left its row behind, and may well be the one that is starting. */
    static const char forget_sql[] =
        "DELETE FROM servers WHERE backend <> ALL (ARRAY(SELECT pid FROM pg_stat_activity))";
    if (beat.starting)
        TRY(db_run(db, forget_sql, DB_NO_PARAMS));

    for (int tries = 0; tries < MAX_TRIES; tries++) {
        bool recorded;
        TRY(try_to_record(db, server_id, beat, &recorded));
        if (recorded)
            return OK;
    }
    return FAIL(ERR_UNAVAILABLE, "The database is busy; try again in a moment.");
}

enum error heartbeat_leave(struct db *db, int64_t server_id)
{
    return db_run(db, "DELETE FROM servers WHERE id = $1", DB_PARAMS(DB_INT(server_id)));
}

bool heartbeat_has_room(struct db *db)
{
    static const char script[] =
        "CREATE TEMPORARY TABLE room ON COMMIT DROP AS SELECT generate_series(1, 10000)";
    return db_run_script(db, script) == OK || !db_was_out_of_space(db);
}

struct moment heartbeat_read_moment(struct db *db)
{
    int64_t now_ms = db_read_int(db);
    return uptime_moment(read_uptime(db), now_ms);
}

enum error heartbeat_read(struct db *db, struct moment *now)
{
    TRY(db_run(db, "SELECT " MOMENT_COLUMNS " FROM " MOMENT_TABLE " moment", DB_NO_PARAMS));
    if (!db_next_row(db))
        return heartbeat_is_lost();
    *now = heartbeat_read_moment(db);
    return OK;
}

enum error heartbeat_list_uncredited(struct db *db, struct arena *arena, int64_t down_ms,
                                     int64_t *below_serial, int limit, struct ids *ids)
{
    static const char sql[] = "SELECT serial, down_ms, id FROM games WHERE " IS_TIMED
                              " AND serial < $1 ORDER BY serial DESC LIMIT $2";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(*below_serial), DB_INT(limit))));

    *ids = (struct ids){.at = arena_alloc(arena, db_row_count(db) * sizeof *ids->at)};
    while (db_next_row(db)) {
        *below_serial = db_read_int(db);
        if (db_read_int(db) < down_ms)
            ids->at[ids->count++] = arena_printf(arena, "%s", db_read_text(db));
    }
    if (db_row_count(db) < (size_t)limit)
        *below_serial = 0;
    return OK;
}
