#include "store/games/heartbeat.h"

#define OUTAGE_AT_START_MS "1000"

enum error heartbeat_touch(struct db *db, bool starting)
{
    /* A touch that a crash loses only lengthens the outage, so it need not wait for the disk. */
    static const char sql[] =
        "UPDATE heartbeat SET beat_at_ms = greatest(now_ms, beat_at_ms), down_ms = down_ms"
        "  + CASE WHEN now_ms - beat_at_ms > $1 THEN now_ms - beat_at_ms ELSE 0 END "
        "FROM now_ms() WHERE only_row RETURNING set_config('synchronous_commit', 'off', true)";
    return db_run(db, sql, DB_PARAMS(starting ? OUTAGE_AT_START_MS : OUTAGE_MS));
}

struct moment heartbeat_read_moment(struct db *db)
{
    struct moment now;
    now.now_ms = db_read_int(db);
    now.down_ms = db_read_int(db);
    return now;
}

enum error heartbeat_read(struct db *db, struct moment *now)
{
    TRY(db_run(db, "SELECT * FROM " MOMENT_TABLE " moment", DB_NO_PARAMS));
    if (!db_next_row(db))
        return FAIL(ERR_INTERNAL, "The database has lost its heartbeat row.");
    *now = heartbeat_read_moment(db);
    return OK;
}
