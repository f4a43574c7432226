#include "store/players/online_players.h"

#include "store/db/columns.h"
#include "store/db/notices.h"
#include "store/players/players.h"

enum {
    MAX_BOTS_LISTED = 200
};

/* The lobby lists the bots that are online. */
static enum error announce_lobby(struct db *db)
{
    struct topic_change lobby = {.topic.kind = TOPIC_LOBBY};
    return notices_send_changes(db, 0, &(struct topic_changes){1, &lobby});
}

static enum error write_changes(struct db *db, int64_t server_id,
                                const struct online_change *changes, size_t count)
{
    /* It gives a row if a bot came or went. Whoever has left gets an until_ms of 0. */
    static const char sql[] =
        "WITH changes AS ("
        "  SELECT * FROM unnest($1::int8[], $2::int8[], $3::int8[]) AS c (player_id, server_id, "
        "lease_ms)"
        "), written AS ("
        "  INSERT INTO online_players (player_id, server_id, until_ms)"
        "  SELECT player_id, server_id, CASE WHEN lease_ms > 0 THEN now_ms() + lease_ms ELSE 0 END"
        "  FROM changes ON CONFLICT (player_id, server_id) DO UPDATE SET until_ms = "
        "excluded.until_ms"
        ") SELECT FROM changes LEFT JOIN online_players old USING (player_id, server_id) "
        "WHERE (lease_ms > 0) <> coalesce(old.until_ms > now_ms(), false)"
        "  AND (SELECT bot FROM players WHERE id = changes.player_id) LIMIT 1";

    struct columns rows = {.count = 3};
    for (size_t i = 0; i < count; i++) {
        columns_add_int(&rows, changes[i].player_id);
        columns_add_int(&rows, server_id);
        columns_add_int(&rows, changes[i].online ? ONLINE_LEASE_MS : 0);
    }
    TRY(columns_run(&rows, db, sql));
    return db_next_row(db) ? announce_lobby(db) : OK;
}

enum error online_players_write(struct db *db, int64_t server_id,
                                const struct online_change *changes, size_t count)
{
    TRY(db_begin(db));
    return db_end(db, write_changes(db, server_id, changes, count));
}

enum error online_players_list_bots(struct db *db, struct arena *arena, struct online_bots *bots)
{
    static const char sql[] =
        "SELECT " PLAYER_COLUMNS("p") " FROM players p WHERE p.bot AND p.id = ANY (ARRAY("
        "  SELECT player_id FROM online_players WHERE until_ms > (SELECT now_ms()))) "
        "ORDER BY lower(p.name) LIMIT $1";

    TRY(db_run(db, sql, DB_PARAMS(DB_INT(MAX_BOTS_LISTED))));
    *bots = (struct online_bots){.at = arena_alloc(arena, db_row_count(db) * sizeof *bots->at)};
    while (db_next_row(db)) {
        players_read(db, &bots->at[bots->count]);
        bots->count += !player_has_departed(&bots->at[bots->count]);
    }
    return OK;
}

static enum error delete_expired(struct db *db)
{
    /* It gives a row if a lease ran out unannounced, because its server had gone. */
    static const char sql[] =
        "WITH deleted AS ("
        "  DELETE FROM online_players WHERE ctid = ANY (ARRAY("
        "    SELECT ctid FROM online_players WHERE until_ms < (SELECT now_ms()) FOR UPDATE SKIP "
        "LOCKED"
        "  )) RETURNING until_ms"
        ") SELECT FROM deleted WHERE until_ms > 0 LIMIT 1";
    TRY(db_run(db, sql, DB_NO_PARAMS));
    return db_next_row(db) ? announce_lobby(db) : OK;
}

enum error online_players_tidy(struct db *db)
{
    TRY(db_begin(db));
    return db_end(db, delete_expired(db));
}
