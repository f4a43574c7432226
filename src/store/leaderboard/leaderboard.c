#include "store/leaderboard/leaderboard.h"

#include "base/text.h"
#include "store/players/players.h"

/* clang-format off */
#define LEADER_COLUMNS                                                                             \
    "encode(r.key, 'hex'), " PLAYER_COLUMNS("p") ", r.wins, r.draws, r.losses, "                   \
    "r.rating IS NOT NULL, r.rating, r.deviation, r.volatility, now_ms() - r.rated_at_ms"

/*
 * A query for some of one player's rungs, `r`, each with its rank and its mode. OFFSET 0 keeps the
 * ladder's conditions out, so that they are found by their primary key.
 */
#define RANKED_RUNGS(which, sort, period, bots)                                                    \
    "SELECT " LEADER_COLUMNS ", coalesce(milestone.rank, 0) + ("                                   \
    "  SELECT count(*) FROM rungs WHERE (mode, sort, period) = (r.mode, " sort ", " period ")"     \
    "  AND bot = ANY (" bots ") AND key > coalesce(milestone.key, '') AND key <= r.key), r.mode "  \
    "FROM (SELECT * FROM rungs WHERE " which " AND sort = " sort " OFFSET 0) r "                   \
    "LEFT JOIN players p ON p.id = r.player_id "                                                   \
    "LEFT JOIN LATERAL ("                                                                          \
    "  SELECT key, people + CASE WHEN true = ANY (" bots ") THEN bots ELSE 0 END AS rank"          \
    "  FROM milestones WHERE (mode, sort, period) = (r.mode, " sort ", " period ") AND key < r.key" \
    "  ORDER BY key DESC LIMIT 1) milestone ON true "                                              \
    "WHERE r.period = " period " AND r.bot = ANY (" bots ") "
/* clang-format on */

static void read_leader(struct db *db, struct leader *leader)
{
    text_copy(leader->rung.key, sizeof leader->rung.key, db_read_text(db));
    players_read(db, &leader->player);
    leader->tally.wins = (int)db_read_int(db);
    leader->tally.draws = (int)db_read_int(db);
    leader->tally.losses = (int)db_read_int(db);
    leader->is_rated = db_read_bool(db);
    leader->rating.value = db_read_real(db);
    leader->rating.deviation = db_read_real(db);
    leader->rating.volatility = db_read_real(db);
    leader->rating = rating_after_idle(leader->rating, db_read_int(db));
}

enum error leaderboard_page(struct db *db, struct arena *arena, const struct ladder *ladder,
                            const struct rung *after, int limit, struct leaders *page)
{
    /* clang-format off */
    static const char sql[] =
        "SELECT " LEADER_COLUMNS " FROM " NEXT_RUNGS " r "
        "LEFT JOIN players p ON p.id = r.player_id ORDER BY r.key";
    /* clang-format on */
    TRY(db_run(db, sql, DB_PARAMS(LADDER_PARAMS(ladder), after->key, DB_INT(limit + 1))));

    size_t count = MIN(db_row_count(db), (size_t)limit);
    *page = (struct leaders){count, arena_alloc(arena, count * sizeof *page->at),
                             .has_more = db_row_count(db) > count};
    for (size_t i = 0; i < count && db_next_row(db); i++) {
        read_leader(db, &page->at[i]);
        page->at[i].rung.rank = after->rank + 1 + (int64_t)i;
    }
    return OK;
}

enum error leaderboard_find(struct db *db, const struct ladder *ladder, int64_t player_id,
                            struct leader *leader)
{
    static const char sql[] = RANKED_RUNGS("(player_id, mode) = ($5, $1)", "$2", "$3", "$4");
    TRY(db_run(db, sql, DB_PARAMS(LADDER_PARAMS(ladder), DB_INT(player_id))));

    *leader = (struct leader){0};
    if (db_next_row(db)) {
        read_leader(db, leader);
        leader->rung.rank = db_read_int(db);
    }
    return OK;
}

enum error leaderboard_rows_of(struct db *db, struct arena *arena, int64_t player_id,
                               struct mode_leaders *rows)
{
    /* clang-format off */
    static const char sql[] =
        RANKED_RUNGS("player_id = $1", "'rating'", "0", "'{f,t}'::bool[]")
        "AND r.mode <> '" ALL_MODES "' ORDER BY r.wins + r.draws + r.losses DESC, r.mode";
    /* clang-format on */
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));

    rows->count = db_row_count(db);
    rows->at = arena_alloc(arena, rows->count * sizeof *rows->at);
    for (struct mode_leader *row = rows->at; db_next_row(db); row++) {
        read_leader(db, &row->leader);
        row->leader.rung.rank = db_read_int(db);
        text_copy(row->mode, sizeof row->mode, db_read_text(db));
    }
    return OK;
}

enum error leaderboard_modes(struct db *db, struct arena *arena, struct mode_names *modes)
{
    /* It hops along the index from each mode to the next, where DISTINCT would read all of it. */
    static const char sql[] =
        "SELECT mode FROM (WITH RECURSIVE hops (mode) AS ("
        "  SELECT min(mode) FROM standings WHERE wins_key IS NOT NULL"
        "  UNION ALL SELECT ("
        "    SELECT min(mode) FROM standings WHERE wins_key IS NOT NULL AND mode > hops.mode)"
        "  FROM hops WHERE hops.mode IS NOT NULL"
        ") TABLE hops) modes WHERE mode IS NOT NULL";
    TRY(db_run(db, sql, DB_NO_PARAMS));

    *modes = (struct mode_names){.at = arena_alloc(arena, db_row_count(db) * sizeof *modes->at)};
    while (db_next_row(db)) {
        const char *mode = db_read_text(db);
        if (!text_equal(mode, ALL_MODES))
            text_copy(modes->at[modes->count++], MODE_NAME_SIZE, mode);
    }
    return OK;
}

enum error leaderboard_ratings_of(struct db *db, struct arena *arena, int64_t player_id,
                                  const char *mode, int limit, struct rating_points *points)
{
    static const char sql[] =
        "SELECT at_ms, rating FROM ("
        "  SELECT * FROM rating_points WHERE (player_id, mode) = ($1, $2)"
        "  ORDER BY number DESC LIMIT $3) latest "
        "ORDER BY number";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id), mode, DB_INT(limit))));

    points->count = db_row_count(db);
    points->at = arena_alloc(arena, points->count * sizeof *points->at);
    for (struct rating_point *point = points->at; db_next_row(db); point++) {
        point->at_ms = db_read_int(db);
        point->rating = (int)db_read_int(db);
    }
    return OK;
}
