#include "store/games/present.h"

#include "store/games/heartbeat.h"

enum error present_read(struct db *db, struct present *present)
{
    /*
     * Triggers put the number of the transaction that changes a player in changed_by. The last
     * call's snapshot saw every transaction except those from its xmax on, and those that it lists
     * as in progress. The upper bound is for numbers that came from another cluster in a backup.
     */
    static const char sql[] = "SELECT " MOMENT_COLUMNS
                              ", pg_current_xact_id()::xid, pg_current_snapshot(), changed.id "
                              "FROM " MOMENT_TABLE
                              " moment LEFT JOIN ("
                              "  SELECT id FROM players WHERE changed_by >= pg_snapshot_xmax($1)"
                              "  AND changed_by < pg_snapshot_xmax(pg_current_snapshot())"
                              "  UNION ALL SELECT id FROM players WHERE changed_by = ANY "
                              "(ARRAY(SELECT pg_snapshot_xip($1)))"
                              "  LIMIT $2) changed ON true";

    /* A new connection may be to a restored database, which uses transactions' numbers again. */
    bool continues = present->connection == db_connection_number(db);
    TRY(db_run(db, sql,
               DB_PARAMS(continues ? buffer_text(&present->snapshot) : NULL,
                         DB_INT(PRESENT_MAX_CHANGED))));
    if (db_row_count(db) == 0)
        return heartbeat_is_lost();

    present->connection = db_connection_number(db);
    present->changed_count = 0;
    while (db_next_row(db)) {
        present->now = heartbeat_read_moment(db);
        present->stamp = (db_stamp_t)db_read_int(db);
        buffer_truncate(&present->snapshot, 0);
        buffer_add_text(&present->snapshot, db_read_text(db));
        int64_t player_id = db_read_int(db);
        if (player_id != 0)
            present->changed[present->changed_count++] = player_id;
    }
    present->all_changed = !continues || present->changed_count == PRESENT_MAX_CHANGED;
    return OK;
}

void present_finish(struct present *present)
{
    buffer_finish(&present->snapshot);
}
