#include "store/players/privacy.h"

#include "store/players/players.h"

static enum error ask(struct db *db, const char *sql, struct db_params params, bool *answer)
{
    TRY(db_run(db, sql, params));
    *answer = db_next_row(db) && db_read_bool(db);
    return OK;
}

enum error privacy_read(struct db *db, struct arena *arena, int64_t player_id,
                        struct privacy *privacy)
{
    static const char takes_sql[] = "SELECT takes_challenges FROM players WHERE id = $1";
    static const char blocked_sql[] =
        "SELECT " PLAYER_COLUMNS("p") " FROM players p "
        "WHERE id = ANY (ARRAY(SELECT blocked_id FROM blocks WHERE player_id = $1)) "
        "ORDER BY lower(name), id";

    TRY(ask(db, takes_sql, DB_PARAMS(DB_INT(player_id)), &privacy->takes_challenges));
    TRY(db_run(db, blocked_sql, DB_PARAMS(DB_INT(player_id))));
    privacy->blocked_count = db_row_count(db);
    privacy->blocked = arena_alloc(arena, privacy->blocked_count * sizeof *privacy->blocked);
    for (size_t i = 0; db_next_row(db); i++)
        players_read(db, &privacy->blocked[i]);
    return OK;
}

enum error privacy_has_blocked(struct db *db, int64_t player_id, int64_t other_id, bool *blocked)
{
    static const char sql[] = "SELECT " HAS_BLOCKED("$1", "$2");
    return ask(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(other_id)), blocked);
}

enum error privacy_takes_challenge(struct db *db, int64_t player_id, int64_t challenger_id,
                                   bool *takes)
{
    static const char sql[] =
        "SELECT takes_challenges AND NOT " HAS_BLOCKED("$1", "$2") " FROM players WHERE id = $1";
    return ask(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(challenger_id)), takes);
}

enum error privacy_set_takes_challenges(struct db *db, int64_t player_id, bool takes)
{
    static const char sql[] = "UPDATE players SET takes_challenges = $2 WHERE id = $1";
    return db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_BOOL(takes)));
}

enum error privacy_block(struct db *db, int64_t player_id, int64_t other_id)
{
    static const char room_sql[] =
        "SELECT count(*) FILTER (WHERE blocked_id <> $2) < $3 FROM blocks WHERE player_id = $1";
    static const char sql[] =
        "INSERT INTO blocks (player_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";

    bool has_room;
    TRY(ask(db, room_sql, DB_PARAMS(DB_INT(player_id), DB_INT(other_id), DB_INT(MAX_BLOCKED)),
            &has_room));
    if (!has_room)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "too_many_blocks",
                            "You can block at most %d players; turn challenges off instead.",
                            MAX_BLOCKED);
    return db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(other_id)));
}

enum error privacy_unblock(struct db *db, int64_t player_id, int64_t other_id)
{
    static const char sql[] = "DELETE FROM blocks WHERE (player_id, blocked_id) = ($1, $2)";
    return db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(other_id)));
}

enum error privacy_forget(struct db *db, int64_t player_id)
{
    /* With OR in one statement, neither index could be used. */
    static const char sql[] =
        "WITH own AS (DELETE FROM blocks WHERE player_id = $1) "
        "DELETE FROM blocks WHERE blocked_id = $1";
    return db_defer(db, sql, DB_PARAMS(DB_INT(player_id)));
}
