#include "store/players/idle_guests.h"

/* clang-format off */

/* A password, a moderator's mark, a tournament, a puzzle or a game not called off keeps one. */
#define IS_IDLE_GUEST                                                                              \
    "guest AND name_key IS NOT NULL AND password_hash IS NULL AND NOT (moderator OR banned)"       \
    " AND NOT EXISTS (SELECT FROM games WHERE x_player = p.id AND status <> 'aborted')"            \
    " AND NOT EXISTS (SELECT FROM games WHERE o_player = p.id AND status <> 'aborted')" \
    " AND NOT EXISTS (SELECT FROM solvers WHERE player_id = p.id)" \
    " AND NOT EXISTS (SELECT FROM entrants WHERE player_id = p.id)" \
    " AND NOT EXISTS (SELECT FROM tournaments WHERE organiser = p.id)"

static const char find_sql[] =
    "WITH p AS MATERIALIZED (SELECT * FROM players WHERE id > $1 ORDER BY id LIMIT 500) "
    "SELECT (SELECT max(id) FROM p), (SELECT id FROM p"
    "  WHERE created_at < now() - make_interval(days => $2) AND " IS_IDLE_GUEST " LIMIT 1)";

/* clang-format on */

enum error idle_guests_find(struct db *db, int days, int64_t *after_id, int64_t *found_id)
{
    TRY(db_run(db, find_sql, DB_PARAMS(DB_INT(*after_id), DB_INT(days))));
    db_next_row(db);
    int64_t last_id = db_read_int(db);
    *found_id = db_read_int(db);
    *after_id = *found_id != 0 ? *found_id : last_id;
    return OK;
}

enum error idle_guests_check(struct db *db, int64_t player_id, bool *is_idle)
{
    static const char sql[] = "SELECT FROM players p WHERE id = $1 AND " IS_IDLE_GUEST;
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));
    *is_idle = db_next_row(db);
    return OK;
}
