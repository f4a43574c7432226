#include "store/games/challenges.h"

#include "store/games/game_row.h"

enum error challenges_list(struct db *db, struct arena *arena, int64_t invitee_id,
                           int64_t challenger_id, int limit, struct ids *ids)
{
    static const char sql[] = "SELECT id" FROM_CHALLENGES
                              " AND $2::int8 IN (0, coalesce(x_player, o_player))"
                              " ORDER BY serial DESC LIMIT $3";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(invitee_id), DB_INT(challenger_id), DB_INT(limit))));
    games_read_ids(db, arena, ids);
    return OK;
}
