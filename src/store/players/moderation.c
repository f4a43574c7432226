#include "store/players/moderation.h"

#include "base/text.h"
#include "store/players/players.h"

#define SELECT_FILES                                                                               \
    "SELECT " PLAYER_COLUMNS("p") ", moderator, unranked, name_locked,"                            \
                                  " (date_part('epoch', named_at) * 1000)::int8 FROM players p "

static void read_file(struct db *db, struct player_file *file)
{
    players_read(db, &file->player);
    file->moderator = db_read_bool(db);
    file->unranked = db_read_bool(db);
    file->name_locked = db_read_bool(db);
    file->named_at_ms = db_read_int(db);
}

static void read_files(struct db *db, struct arena *arena, struct player_files *files)
{
    *files = (struct player_files){.at = arena_alloc(arena, db_row_count(db) * sizeof *files->at)};
    while (db_next_row(db))
        read_file(db, &files->at[files->count++]);
}

enum error moderation_find(struct db *db, int64_t player_id, struct player_file *file)
{
    TRY(db_run(db, SELECT_FILES "WHERE id = $1", DB_PARAMS(DB_INT(player_id))));
    bool found = db_next_row(db);
    if (found)
        read_file(db, file);
    return found && !file->player.deleted ? OK : FAIL(ERR_NOT_FOUND, "There is no such player.");
}

enum error moderation_check_moderator(struct db *db, int64_t player_id)
{
    struct player_file file;
    TRY(moderation_find(db, player_id, &file));
    if (!file.moderator)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "not_moderator", "This is only for moderators.");
    return players_check_not_banned(&file.player);
}

enum error moderation_check_name_unlocked(struct db *db, int64_t player_id)
{
    struct player_file file;
    TRY(moderation_find(db, player_id, &file));
    if (file.name_locked)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "name_locked", "A moderator has locked your name.");
    return OK;
}

enum error moderation_search(struct db *db, struct arena *arena, const struct name *start,
                             int limit, struct player_files *files)
{
    static const char sql[] = SELECT_FILES
        "WHERE name_key >= $1 AND name_key < $1 || U&'\\+10FFFF' AND bot_level IS NULL "
        "ORDER BY name_key LIMIT $2";
    TRY(db_run(db, sql, DB_PARAMS(start->key, DB_INT(limit))));
    read_files(db, arena, files);
    return OK;
}

enum error moderation_list_newest(struct db *db, struct arena *arena, int limit,
                                  struct player_files *files)
{
    static const char sql[] =
        SELECT_FILES "WHERE NOT guest AND bot_level IS NULL ORDER BY named_at DESC LIMIT $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(limit))));
    read_files(db, arena, files);
    return OK;
}

enum error moderation_read_log(struct db *db, struct arena *arena, int limit,
                               struct moderation_log *log)
{
    /* clang-format off */
    static const char sql[] =
        "SELECT at_ms, " PLAYER_COLUMNS("m") ", " PLAYER_COLUMNS("p") ", action, old_name "
        "FROM (SELECT * FROM moderation_log ORDER BY id DESC LIMIT $1) entry "
        "LEFT JOIN players m ON m.id = moderator_id LEFT JOIN players p ON p.id = player_id "
        "ORDER BY entry.id DESC";
    /* clang-format on */
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(limit))));

    log->count = db_row_count(db);
    log->at = arena_alloc(arena, log->count * sizeof *log->at);
    for (struct moderation_entry *entry = log->at; db_next_row(db); entry++) {
        entry->at_ms = db_read_int(db);
        players_read(db, &entry->moderator);
        players_read(db, &entry->player);
        text_copy(entry->action, sizeof entry->action, db_read_text(db));
        text_copy(entry->old_name, sizeof entry->old_name, db_read_text(db));
    }
    return OK;
}

enum error moderation_store(struct db *db, const struct player_file *file, int64_t moderator_id,
                            const char *action, const char *old_name)
{
    static const char sql[] =
        "WITH p AS ("
        "  UPDATE players SET (moderator, banned, unranked, name_locked) = ($2, $3, $4, $5)"
        "  WHERE id = $1"
        "), s AS ("
        "  UPDATE standings SET bot = CASE WHEN NOT ($3 OR $4) THEN $6::bool END"
        "  WHERE player_id = $1"
        ") INSERT INTO moderation_log (at_ms, moderator_id, player_id, action, old_name) "
        "VALUES (now_ms(), nullif($7::int8, 0), $1, $8, $9)";

    const struct player *player = &file->player;
    return db_defer(db, sql,
                    DB_PARAMS(DB_INT(player->id), DB_BOOL(file->moderator), DB_BOOL(player->banned),
                              DB_BOOL(file->unranked), DB_BOOL(file->name_locked),
                              DB_BOOL(player->bot), DB_INT(moderator_id), action, old_name));
}
