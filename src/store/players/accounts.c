#include "store/players/accounts.h"

#include "base/arena.h"
#include "base/text.h"
#include "store/db/notices.h"
#include "store/leaderboard/standings.h"
#include "store/players/players.h"
#include "store/players/sessions.h"

/*
 * Both lock games before the player, as the writer does, and in the order of ids, as the player's
 * opponents do. `ended_at_ms IS NULL` is compared so that it matches the index.
 */
/* clang-format off */
#define OPEN_GAMES(player)                                                                         \
    "SELECT id FROM games WHERE " player " = $1 AND (ended_at_ms IS NULL) = true"
#define LOCKED(ids)                                                                                \
    "ARRAY(SELECT id FROM games WHERE id = ANY (ARRAY(" ids ")) ORDER BY id FOR NO KEY UPDATE)"

static const char refresh_sql[] =
    "UPDATE games SET version = version + 1 WHERE ended_at_ms IS NULL"
    "  AND id = ANY (" LOCKED(OPEN_GAMES("x_player") " UNION ALL " OPEN_GAMES("o_player")) ") "
    "RETURNING id, version";

static const char abandon_sql[] =
    "UPDATE games SET version = version + 1, x_label = NULL, o_label = NULL,"
    "  check_at_ms = CASE WHEN ended_at_ms IS NULL THEN now_ms() END "
    "WHERE id = ANY (" LOCKED(
    "  SELECT id FROM games WHERE x_player = $1"
    "  AND (ended_at_ms IS NULL OR coalesce(x_label, o_label) IS NOT NULL)"
    "  UNION ALL " OPEN_GAMES("o_player")) ") "
    "RETURNING id, version";
/* clang-format on */

enum {
    NO_SERVER = 0 /* as the sender of a notice, which every server therefore heeds */
};

/* Runs one of the statements above. */
static enum error change_games(struct db *db, const char *sql, int64_t player_id)
{
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));

    struct arena arena = {0};
    size_t count = db_row_count(db);
    struct game **games = arena_alloc(&arena, count * sizeof(struct game *));
    for (size_t i = 0; db_next_row(db); i++) {
        struct game *game = arena_alloc(&arena, sizeof *game);
        text_copy(game->id, sizeof game->id, db_read_text(db));
        game->version = (int)db_read_int(db);
        games[i] = game;
    }
    enum error error = notices_send_changes(db, NO_SERVER, games, count);
    arena_finish(&arena);
    return error;
}

static enum error rename_player(struct db *db, struct player *player, const struct name *name)
{
    static const char sql[] =
        "UPDATE players p SET name = $2, name_key = $3, guest = false "
        "WHERE id = $1 AND name_key IS NOT NULL RETURNING " PLAYER_COLUMNS("p");

    TRY(change_games(db, refresh_sql, player->id));
    enum error error = db_run(db, sql, DB_PARAMS(DB_INT(player->id), name->text, name->key));
    if (error != OK)
        return error == ERR_INTERNAL && db_was_duplicate(db) ? players_name_taken(name) : error;
    if (!db_next_row(db))
        return FAIL(ERR_UNAUTHORIZED, "That player has been deleted.");
    players_read(db, player);
    return OK;
}

enum error accounts_rename(struct db *db, struct player *player, const struct name *name)
{
    if (!player->guest && text_equal(player->name, name->text))
        return OK;
    TRY(db_begin(db));
    return db_end(db, rename_player(db, player, name));
}

static enum error delete_player(struct db *db, int64_t player_id)
{
    static const char sql[] =
        "UPDATE players "
        "SET name = $2, name_key = NULL, guest = true, password_hash = NULL "
        "WHERE id = $1";

    TRY(change_games(db, abandon_sql, player_id));
    TRY(db_defer(db, sql, DB_PARAMS(DB_INT(player_id), NAME_OF_DELETED)));
    TRY(standings_forget(db, player_id));
    return sessions_end_all(db, player_id, NULL);
}

enum error accounts_delete(struct db *db, int64_t player_id)
{
    TRY(db_begin(db));
    return db_end(db, delete_player(db, player_id));
}
