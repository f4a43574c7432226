/*
 * No index suits every filter. So the games are examined in the order of the list, a window at a
 * time, and only those that match are then read whole.
 */
#include "store/games/public_games.h"

#include "store/games/game_row.h"

enum {
    FIRST_WINDOW = 256,
    LARGEST_WINDOW = 8192,
    IN_PLAY_WINDOW = 2048,
    MAX_EXAMINED = 100 * 1000, /* for one page */
};

/* clang-format off */

#define IS_PUBLIC "(rated OR opponent = 'anyone' OR " GAME_IS_LISTED ") AND num_nulls(x_player, o_player) = 0"
#define MATCHES                                                                                    \
    IS_PUBLIC " AND ($3 = '' OR status::text = $3) AND ($4 = '' OR mode = $4)"                     \
    " AND created_at_ms >= $5 AND ($6 = '' OR tournament = $6)"

/* The newest games that meet a condition, open or ended as `part` says. */
#define NEWEST(condition)                                                                          \
    "(SELECT serial, id, created_at_ms, " MATCHES " FROM games"                                    \
    " WHERE " condition " AND (ended_at_ms IS NULL) = part.is_open AND serial < $1"                \
    " ORDER BY serial DESC LIMIT $2)"

#define WINDOW(sources)                                                                            \
    "SELECT newest.* FROM (VALUES (true), (false)) AS part (is_open), LATERAL (" sources ") newest" \
    " WHERE $3 = '' OR part.is_open = ($3 IN ('waiting', 'playing'))"                              \
    " ORDER BY serial DESC LIMIT $2"

/* `serial > 0` is what lets the statement use games_by_age. */
static const char window_sql[] = WINDOW(NEWEST("serial > 0"));
static const char window_of_tournament_sql[] = WINDOW(NEWEST("tournament = $6"));
static const char window_of_player_sql[] =
    WINDOW(NEWEST("x_player = $7") " UNION " NEWEST("o_player = $7"));

static const char games_sql[] =
    "SELECT " GAME_COLUMNS " FROM games g" GAME_JOINS "WHERE g.id = ANY ($1) ORDER BY g.serial DESC";

/* clang-format on */

struct search {
    const struct game_filter *filter;
    int limit;
    int64_t cursor; /* 0 once there is nothing more to examine */
    struct columns ids;
    bool full; /* there is a match beyond the limit */
};

static enum error read_window(struct db *db, const struct search *search, int size)
{
    const struct game_filter *filter = search->filter;
    struct db_params params =
        DB_PARAMS(DB_INT(search->cursor), DB_INT(size),
                  filter->status == ANY_STATUS ? "" : status_names[filter->status], filter->mode,
                  DB_INT(filter->since_ms), filter->tournament, DB_INT(filter->player_id));
    if (filter->player_id != 0)
        return db_run(db, window_of_player_sql, params);
    params.count--;
    return db_run(db, filter->tournament[0] ? window_of_tournament_sql : window_sql, params);
}

/* A row of a window. Its id lasts until the next statement. */
struct examined {
    int64_t serial;
    const char *id;
    int64_t created_at_ms;
    bool matches;
};

static struct examined read_examined(struct db *db)
{
    struct examined game;
    game.serial = db_read_int(db);
    game.id = db_read_text(db);
    game.created_at_ms = db_read_int(db);
    game.matches = db_read_bool(db);
    return game;
}

static enum error examine_window(struct db *db, struct search *search, int size)
{
    TRY(read_window(db, search, size));
    bool all_too_old = true;
    while (db_next_row(db)) {
        struct examined game = read_examined(db);
        all_too_old = game.created_at_ms < search->filter->since_ms && all_too_old;
        if (game.matches) {
            search->full = search->ids.added == search->limit;
            if (search->full)
                return OK;
            columns_add(&search->ids, game.id);
        }
        search->cursor = game.serial;
    }
    if (all_too_old || db_row_count(db) < (size_t)size)
        search->cursor = 0;
    return OK;
}

static enum error search_ids(struct db *db, struct search *search)
{
    int size = FIRST_WINDOW;
    for (int examined = 0; examined < MAX_EXAMINED && search->cursor != 0 && !search->full;) {
        TRY(examine_window(db, search, size));
        examined += size;
        size = MIN(2 * size, LARGEST_WINDOW);
    }
    return OK;
}

enum error public_games_page(struct db *db, struct arena *arena, const struct game_filter *filter,
                             int64_t cursor, int limit, struct public_games *page)
{
    struct search search = {.filter = filter, .limit = limit, .cursor = cursor, .ids.count = 1};
    enum error error = search_ids(db, &search);
    *page = (struct public_games){.next = search.cursor};
    if (error != OK || search.ids.added == 0) {
        columns_finish(&search.ids);
        return error;
    }
    TRY(columns_run(&search.ids, db, games_sql));
    games_read_shown(db, arena, &page->games);
    return OK;
}

enum error public_games_in_play(struct db *db, struct arena *arena, int limit, struct ids *ids)
{
    struct game_filter filter = {.status = STATUS_PLAYING};
    struct search search = {.filter = &filter, .cursor = PUBLIC_GAMES_START};
    TRY(read_window(db, &search, IN_PLAY_WINDOW));
    *ids = (struct ids){.at = arena_alloc(arena, (size_t)limit * sizeof *ids->at)};
    while (ids->count < (size_t)limit && db_next_row(db)) {
        struct examined game = read_examined(db);
        if (game.matches)
            ids->at[ids->count++] = arena_printf(arena, "%s", game.id);
    }
    return OK;
}
