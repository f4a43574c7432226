#include "store/games/history.h"

#include "store/games/game_row.h"

/* clang-format off */

#define IS_ON_PROFILE                                                                              \
    "(status <> 'waiting' OR opponent = 'anyone') AND (tournament IS NULL OR rated OR " GAME_IS_LISTED ")"

/* The newest games, open or ended as `part` says, in which the player had one side. */
#define SIDE(player)                                                                               \
    "(SELECT id, serial FROM games"                                                                \
    " WHERE " player " = $1 AND (ended_at_ms IS NULL) = part.is_open AND serial < part.below"      \
    " AND ($2 OR " IS_ON_PROFILE ")"                                                               \
    " ORDER BY serial DESC LIMIT $5)"

static const char page_sql[] =
    "SELECT page.serial, page.leads, " GAME_COLUMNS " FROM ("
    "  SELECT id, serial, $2 AND is_open AS leads"
    "  FROM (VALUES (true, $3::int8), (false, $4::int8)) AS part (is_open, below),"
    "  LATERAL (" SIDE("x_player") " UNION " SIDE("o_player") ") sides"
    "  ORDER BY leads DESC, serial DESC LIMIT $5"
    ") page LEFT JOIN games g USING (id)" GAME_JOINS
    "ORDER BY page.leads DESC, page.serial DESC";

/* clang-format on */

static struct history_cursor cursor_after(bool is_open, int64_t serial, enum history_view view)
{
    if (view == HISTORY_PUBLIC)
        return (struct history_cursor){serial, serial};
    if (is_open)
        return (struct history_cursor){serial, INT64_MAX};
    return (struct history_cursor){0, serial};
}

enum error history_page(struct db *db, struct arena *arena, int64_t player_id,
                        enum history_view view, struct history_cursor cursor, int limit,
                        struct history *page)
{
    TRY(db_run(db, page_sql,
               DB_PARAMS(DB_INT(player_id), DB_BOOL(view == HISTORY_OWN), DB_INT(cursor.open_below),
                         DB_INT(cursor.ended_below), DB_INT(limit + 1))));

    size_t count = MIN(db_row_count(db), (size_t)limit);
    *page = (struct history){
        .games.at = arena_alloc(arena, count * sizeof(struct game)),
        .has_more = db_row_count(db) > count,
    };
    for (size_t i = 0; i < count && db_next_row(db); i++) {
        int64_t serial = db_read_int(db);
        page->next = cursor_after(db_read_bool(db), serial, view);
        page->games.count += game_row_read_shown(db, &page->games.at[page->games.count]) == OK;
    }
    return OK;
}
