#include "store/push/reminders.h"

#include "base/text.h"
#include "store/db/columns.h"

enum error reminders_add(struct db *db, const struct reminder *reminders, size_t count)
{
    /* A game's latest note may be for a player with no subscription: then it needs no reminder. */
    static const char sql[] =
        "INSERT INTO reminders (game_id, version, player_id, ply, told, began_at_ms, due_at_ms)"
        " SELECT game_id, version, player_id, ply, 0, at_ms, at_ms FROM ("
        "  SELECT DISTINCT ON (game_id) *"
        "  FROM unnest($1::text[], $2::integer[], $3::bigint[], $4::integer[], $5::bigint[])"
        "   AS noted (game_id, version, player_id, ply, at_ms)"
        "  ORDER BY game_id, version DESC) latest"
        " WHERE EXISTS (SELECT FROM push_subscriptions s WHERE s.player_id = latest.player_id)"
        " ORDER BY game_id"
        " ON CONFLICT (game_id) DO UPDATE SET"
        "  (version, player_id, ply, told, began_at_ms, due_at_ms) = (excluded.version,"
        "  excluded.player_id, excluded.ply, 0, excluded.began_at_ms, excluded.due_at_ms)"
        " WHERE excluded.version > reminders.version"
        "  AND (excluded.player_id, excluded.ply) <> (reminders.player_id, reminders.ply)";

    struct columns columns = {.count = 5};
    for (size_t i = 0; i < count; i++) {
        columns_add(&columns, reminders[i].game_id);
        columns_add_int(&columns, reminders[i].version);
        columns_add_int(&columns, reminders[i].player_id);
        columns_add_int(&columns, reminders[i].ply);
        columns_add_int(&columns, reminders[i].began_at_ms);
    }
    return columns_run(&columns, db, sql);
}

#define DUE " FROM reminders r WHERE due_at_ms <= (SELECT steady_ms())"

enum error reminders_any_due(struct db *db, bool *any)
{
    static const char sql[] = "SELECT" DUE " LIMIT 1";
    TRY(db_run(db, sql, DB_NO_PARAMS));
    *any = db_row_count(db) > 0;
    return OK;
}

enum error reminders_lock_due(struct db *db, struct arena *arena, int limit,
                              struct due_reminders *due)
{
    static const char sql[] =
        "SELECT game_id, player_id, ply, told, began_at_ms, EXISTS ("
        "  SELECT FROM online_players o WHERE o.player_id = r.player_id AND until_ms > "
        "now_ms())" DUE " ORDER BY due_at_ms LIMIT $1 FOR UPDATE SKIP LOCKED";

    TRY(db_run(db, sql, DB_PARAMS(DB_INT(limit))));
    *due = (struct due_reminders){.at = arena_alloc(arena, db_row_count(db) * sizeof *due->at)};
    for (; db_next_row(db); due->count++) {
        struct reminder *reminder = &due->at[due->count].reminder;
        text_copy(reminder->game_id, sizeof reminder->game_id, db_read_text(db));
        reminder->player_id = db_read_int(db);
        reminder->ply = (int)db_read_int(db);
        reminder->told = (enum told)db_read_int(db);
        reminder->began_at_ms = db_read_int(db);
        due->at[due->count].is_online = db_read_bool(db);
    }
    return OK;
}

enum error reminders_update(struct db *db, const struct reminder *reminder)
{
    static const char sql[] = "UPDATE reminders SET told = $2, due_at_ms = $3 WHERE game_id = $1";
    return db_defer(
        db, sql, DB_PARAMS(reminder->game_id, DB_INT(reminder->told), DB_INT(reminder->due_at_ms)));
}

enum error reminders_delete(struct db *db, const struct reminder *reminder)
{
    static const char sql[] = "DELETE FROM reminders WHERE game_id = $1";
    return db_defer(db, sql, DB_PARAMS(reminder->game_id));
}
