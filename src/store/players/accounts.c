#include "store/players/accounts.h"

#include "store/players/players.h"
#include "store/players/privacy.h"
#include "store/players/sessions.h"
#include "store/puzzles/solvers.h"

enum error accounts_rename(struct db *db, struct player *player, const struct name *name)
{
    /* It looks first, so that a taken name fails the whole transaction only in a race. */
    static const char sql[] =
        "UPDATE players p SET name = $2, name_key = $3, guest = false, named_at = now() WHERE id = "
        "$1"
        "  AND NOT EXISTS (SELECT FROM players WHERE name_key = $3 AND id <> $1) "
        "RETURNING " PLAYER_COLUMNS("p");

    enum error error = db_run(db, sql, DB_PARAMS(DB_INT(player->id), name->text, name->key));
    if (error != OK)
        return error == ERR_INTERNAL && db_was_duplicate(db) ? players_name_taken(name) : error;
    if (!db_next_row(db))
        return players_name_taken(name);
    players_read(db, player);
    return OK;
}

enum error accounts_delete(struct db *db, struct player *player)
{
    static const char sql[] =
        "WITH log AS (UPDATE moderation_log SET old_name = NULL WHERE player_id = $1) "
        "UPDATE players p SET name = $2, name_key = NULL, guest = true, password_hash = NULL,"
        "  moderator = false WHERE id = $1 RETURNING " PLAYER_COLUMNS("p");

    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player->id), NAME_OF_DELETED)));
    if (db_next_row(db))
        players_read(db, player);
    TRY(privacy_forget(db, player->id));
    TRY(solvers_forget(db, player->id));
    return sessions_end_all(db, player->id, NULL);
}
