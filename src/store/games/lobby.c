#include "store/games/lobby.h"

#include "store/games/game_row.h"

enum {
    LOBBY_SIZE = 100,
    SEEKS_OF_ONE_HOST = 10
};

enum error lobby_read(struct db *db, struct arena *arena, struct games *seeks)
{
    /* clang-format off */
    static const char sql[] =
        "SELECT " GAME_COLUMNS " FROM ("
        "  SELECT id, serial FROM ("
        "    SELECT g.id, g.serial, coalesce(g.x_player, g.o_player) AS host, row_number() OVER ("
        "      PARTITION BY coalesce(g.x_player, g.o_player) ORDER BY g.serial) AS place"
        "    FROM games g WHERE " GAME_IS_SEEKING
        "  ) seeks WHERE place <= $2"
        "  ORDER BY (SELECT bot FROM players WHERE id = host), place, serial LIMIT $1"
        ") listed LEFT JOIN games g USING (id)" GAME_JOINS "ORDER BY listed.serial";
    /* clang-format on */
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(LOBBY_SIZE), DB_INT(SEEKS_OF_ONE_HOST))));
    games_read_shown(db, arena, seeks);
    return OK;
}
