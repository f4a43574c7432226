#include "store/games/present.h"

#include <stdlib.h>

#include "store/games/heartbeat.h"

/*
 * Triggers put the number of the transaction that changes a player in changed_by. The last call's
 * snapshot saw every transaction except those from its xmax on, and those that it lists as in
 * progress. The upper bound is for numbers that came from another cluster in a backup.
 */
/* clang-format off */
#define CHANGED_PLAYERS \
    "SELECT id FROM players WHERE changed_by >= pg_snapshot_xmax($1)" \
    "  AND changed_by < pg_snapshot_xmax(pg_current_snapshot()) " \
    "UNION ALL SELECT id FROM players WHERE changed_by = ANY (ARRAY(SELECT pg_snapshot_xip($1))) " \
    "LIMIT $2"

#define LOCKED_STAMPS \
    "SELECT (SELECT xmin FROM games WHERE id = wanted FOR NO KEY UPDATE SKIP LOCKED) " \
    "FROM unnest(string_to_array($3, ' ')) wanted"

static const char sql[] =
    "SELECT " MOMENT_COLUMNS ", pg_current_xact_id()::xid, pg_current_snapshot(),"
    "  (SELECT xmin FROM cache_epoch WHERE only_row),"
    "  array_to_string(ARRAY(" CHANGED_PLAYERS "), ' '),"
    "  array_to_string(ARRAY(" LOCKED_STAMPS "), ' ', '0') "
    "FROM " MOMENT_TABLE " moment";
/* clang-format on */

static enum error ask(struct db *db, const char *snapshot, const struct ids *games)
{
    struct buffer wanted = {0};
    for (size_t i = 0; i < games->count; i++) {
        buffer_add_text(&wanted, i > 0 ? " " : "");
        buffer_add_text(&wanted, games->at[i]);
    }
    enum error error =
        db_run(db, sql, DB_PARAMS(snapshot, DB_INT(PRESENT_MAX_CHANGED), buffer_text(&wanted)));
    buffer_finish(&wanted);
    TRY(error);
    return db_next_row(db) ? OK : heartbeat_is_lost();
}

/* Steps over one of some numbers that are separated by spaces. */
static int64_t take_number(const char **text)
{
    char *end;
    int64_t number = strtoll(*text, &end, 10);
    *text = end;
    return number;
}

enum error present_read(struct db *db, struct present *present, const struct ids *games,
                        db_stamp_t *stamps)
{
    /* A new connection may be to a restored database, which uses transactions' numbers again. */
    bool continues = present->connection == db_connection_number(db);
    TRY(ask(db, continues ? buffer_text(&present->snapshot) : NULL, games));
    present->connection = db_connection_number(db);
    present->now = heartbeat_read_moment(db);
    present->stamp = (db_stamp_t)db_read_int(db);
    buffer_truncate(&present->snapshot, 0);
    buffer_add_text(&present->snapshot, db_read_text(db));

    db_stamp_t epoch = (db_stamp_t)db_read_int(db); /* 0 if its row is gone */
    continues = continues && epoch != 0 && epoch == present->epoch;
    present->epoch = epoch;

    present->changed_count = 0;
    for (const char *changed = db_read_text(db); *changed;)
        present->changed[present->changed_count++] = take_number(&changed);
    present->all_changed = !continues || present->changed_count == PRESENT_MAX_CHANGED;

    const char *locked = db_read_text(db);
    for (size_t i = 0; i < games->count; i++)
        stamps[i] = (db_stamp_t)take_number(&locked);
    return OK;
}

void present_finish(struct present *present)
{
    buffer_finish(&present->snapshot);
}
