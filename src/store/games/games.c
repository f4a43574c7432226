#include "store/games/games.h"

#include <string.h>

#include "base/text.h"
#include "store/games/game_row.h"
#include "store/players/privacy.h"

enum error games_not_found(const char *id)
{
    if (!game_id_is_valid(id))
        return FAIL(ERR_NOT_FOUND, "There is no such game: an id is %d letters and digits.",
                    GAME_ID_SIZE - 1);
    return FAIL(ERR_NOT_FOUND, "There is no game with the id %s.", id);
}

enum error games_unreadable(const char *id)
{
    return game_row_unreadable(id);
}

enum error games_find(struct db *db, const char *id, struct game *game)
{
    static const char sql[] = "SELECT " GAME_COLUMNS " FROM games g" GAME_JOINS "WHERE g.id = $1";
    if (!game_id_is_valid(id))
        return games_not_found(id);
    TRY(db_run(db, sql, DB_PARAMS(id)));
    return db_next_row(db) ? game_row_read_shown(db, game) : games_not_found(id);
}

enum error games_find_many(struct db *db, struct arena *arena, const struct ids *ids,
                           struct games *games)
{
    static const char sql[] =
        "SELECT " GAME_COLUMNS " FROM games g" GAME_JOINS "WHERE g.id = ANY ($1)";
    struct columns wanted = columns_of_texts(ids->at, ids->count);
    TRY(columns_run(&wanted, db, sql));
    games_read_shown(db, arena, games);
    return OK;
}

void games_read_shown(struct db *db, struct arena *arena, struct games *games)
{
    *games = (struct games){.at = arena_alloc(arena, db_row_count(db) * sizeof *games->at)};
    while (db_next_row(db))
        games->count += game_row_read_shown(db, &games->at[games->count]) == OK;
}

void games_read_ids(struct db *db, struct arena *arena, struct ids *ids)
{
    *ids = (struct ids){.at = arena_alloc(arena, db_row_count(db) * sizeof *ids->at)};
    while (db_next_row(db))
        ids->at[ids->count++] = arena_printf(arena, "%s", db_read_text(db));
}

enum error games_list_due(struct db *db, struct arena *arena, const char *except, int limit,
                          struct ids *ids)
{
    static const char sql[] =
        "SELECT id FROM games WHERE check_at_ms <= (SELECT steady_ms())"
        "  AND id <> ALL (string_to_array($1, ' ')) ORDER BY check_at_ms LIMIT $2";
    TRY(db_run(db, sql, DB_PARAMS(except, DB_INT(limit))));
    games_read_ids(db, arena, ids);
    return OK;
}

enum error games_list_open_of(struct db *db, struct arena *arena, int64_t player_id,
                              bool with_challenges, int64_t *below_serial, int limit,
                              struct ids *ids)
{
    /* clang-format off */
    static const char sql[] =
        "(SELECT id, serial" FROM_OPEN_GAMES("x_player") " AND serial < $2 ORDER BY serial DESC LIMIT $3) "
        "UNION "
        "(SELECT id, serial" FROM_OPEN_GAMES("o_player") " AND serial < $2 ORDER BY serial DESC LIMIT $3) "
        "UNION "
        "(SELECT id, serial" FROM_CHALLENGES " AND $4 AND serial < $2 ORDER BY serial DESC LIMIT $3) "
        "ORDER BY serial DESC LIMIT $3";
    /* clang-format on */
    TRY(db_run(db, sql,
               DB_PARAMS(DB_INT(player_id), DB_INT(*below_serial), DB_INT(limit),
                         DB_BOOL(with_challenges))));
    *ids = (struct ids){.at = arena_alloc(arena, db_row_count(db) * sizeof *ids->at)};
    while (db_next_row(db)) {
        ids->at[ids->count++] = arena_printf(arena, "%s", db_read_text(db));
        *below_serial = db_read_int(db);
    }
    return OK;
}

/* The games in which player $1 has one side under a label. It is written to match the index. */
#define FROM_LABELLED_GAMES(side)                                                                  \
    " FROM games WHERE CASE WHEN " side "_label IS NOT NULL THEN " side                            \
    "_player END = $1"                                                                             \
    " AND " side "_label IS NOT NULL"

enum error games_abandon(struct db *db, int64_t player_id, bool erase_labels, bool *done)
{
    /* clang-format off */
    static const char sql[] =
        "WITH wanted AS ("
        "  SELECT id" FROM_OPEN_GAMES("x_player") " UNION SELECT id" FROM_OPEN_GAMES("o_player")
        "  UNION SELECT id" FROM_LABELLED_GAMES("x") " AND $2"
        "  UNION SELECT id" FROM_LABELLED_GAMES("o") " AND $2"
        "), locked AS ("
        "  SELECT id FROM games WHERE id = ANY (ARRAY(TABLE wanted)) FOR NO KEY UPDATE SKIP LOCKED"
        "), verdict AS ("
        "  SELECT (SELECT count(*) FROM wanted) = (SELECT count(*) FROM locked) AS has_all"
        "), changed AS ("
        "  UPDATE games SET "
        "    x_label = CASE WHEN NOT $2 OR x_player <> $1 THEN x_label END,"
        "    o_label = CASE WHEN NOT $2 OR o_player <> $1 THEN o_label END,"
        "    version = version + (ended_at_ms IS NOT NULL)::int,"
        "    check_at_ms = CASE WHEN ended_at_ms IS NULL THEN now_ms() END"
        "  WHERE id = ANY (ARRAY(TABLE locked)) AND (TABLE verdict)"
        ") TABLE verdict";
    /* clang-format on */
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_BOOL(erase_labels))));
    *done = db_next_row(db) && db_read_bool(db);
    return OK;
}

/* clang-format off */
#define ENTERED_GAME_IDS \
    "SELECT id" FROM_LABELLED_GAMES("x") " AND tournament IS NOT NULL " \
    "UNION SELECT id" FROM_LABELLED_GAMES("o") " AND tournament IS NOT NULL"
/* clang-format on */

enum error games_lock_entered(struct db *db, int64_t player_id, bool *has_all)
{
    static const char sql[] =
        "WITH wanted AS (" ENTERED_GAME_IDS
        "), locked AS ("
        "  SELECT id FROM games WHERE id = ANY (ARRAY(TABLE wanted)) FOR NO KEY UPDATE SKIP LOCKED"
        ") SELECT (SELECT count(*) FROM wanted) = (SELECT count(*) FROM locked)";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));
    *has_all = db_next_row(db) && db_read_bool(db);
    return OK;
}

enum error games_relabel_entered(struct db *db, int64_t player_id, const char *label)
{
    static const char sql[] =
        "UPDATE games SET version = version + 1,"
        "  x_label = CASE WHEN x_player = $1 THEN $2 ELSE x_label END,"
        "  o_label = CASE WHEN o_player = $1 THEN $2 ELSE o_label END "
        "WHERE id = ANY (ARRAY(" ENTERED_GAME_IDS "))";
    return db_defer(db, sql, DB_PARAMS(DB_INT(player_id), label));
}

enum error games_lock(struct db *db, struct arena *arena, const struct ids *ids,
                      struct stamped_games *locked, struct ids *unreadable)
{
    /*
     * A lock gives a row's newest version, which can name a player too new for this statement's
     * snapshot. Such a game is left out, as if somebody still held it.
     */
    static const char sql[] =
        "WITH g AS MATERIALIZED ("
        "  SELECT *, xmin AS stamp FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED) "
        "SELECT g.stamp, " GAME_COLUMNS " FROM g" GAME_JOINS
        "WHERE (g.x_player IS NULL OR x.id IS NOT NULL)"
        "  AND (g.o_player IS NULL OR o.id IS NOT NULL)";

    struct columns wanted = columns_of_texts(ids->at, ids->count);
    TRY(columns_run(&wanted, db, sql));

    size_t count = db_row_count(db);
    *locked = (struct stamped_games){.at = arena_alloc(arena, count * sizeof *locked->at)};
    *unreadable = (struct ids){.at = arena_alloc(arena, count * sizeof *ids->at)};
    while (db_next_row(db)) {
        struct stamped_game *read = &locked->at[locked->count];
        read->stamp = (db_stamp_t)db_read_int(db);
        if (game_row_read(db, &read->game) == OK)
            locked->count++;
        else
            unreadable->at[unreadable->count++] = arena_printf(arena, "%s", read->game.id);
    }
    return OK;
}

enum error games_check_exists(struct db *db, const char *id)
{
    TRY(db_run(db, "SELECT FROM games WHERE id = $1", DB_PARAMS(id)));
    return db_next_row(db) ? OK : games_not_found(id);
}

enum error games_find_visitor(struct db *db, const char *id, const struct token_hash *token,
                              struct player *player)
{
    static const char sql[] =
        "SELECT " PLAYER_COLUMNS("p") ", EXISTS (SELECT FROM games WHERE id = $1) "
        "FROM players p WHERE id = (SELECT player_id FROM tokens WHERE hash = $2)";
    TRY(db_run(db, sql, DB_PARAMS(id, DB_HASH(token))));
    if (!db_next_row(db))
        return players_unknown_token();
    players_read(db, player);
    return !id || db_read_bool(db) ? OK : games_not_found(id);
}

enum error games_find_seeking(struct db *db, const struct terms *terms, const struct player *seeker,
                              int skip, char id[static GAME_ID_SIZE])
{
    /* Without the lock, two who come together would each see an empty lobby, and both wait. */
    static const char lock_sql[] = "SELECT pg_advisory_xact_lock(hashtext('noughts pairing'))";
    static const char sql[] =
        "SELECT g.id FROM games g JOIN players host ON host.id = coalesce(g.x_player, g.o_player) "
        "WHERE " GAME_IS_SEEKING
        " AND (g.mode, g.rated, g.opening) = ($1, $2, $9)"
        "  AND (g.per_move_s, g.initial_s, g.increment_s) = ($3, $4, $5)"
        "  AND host.id <> $6 AND host.bot = $7"
        "  AND NOT " HAS_BLOCKED("host.id", "$6") " AND NOT " HAS_BLOCKED("$6", "host.id") " "
        "ORDER BY g.serial OFFSET $8 LIMIT 1";

    char mode[MODE_NAME_SIZE];
    mode_name(terms->mode, mode);
    const struct time_control *clock = &terms->clock;
    TRY(db_defer(db, lock_sql, DB_NO_PARAMS));
    TRY(db_run(db, sql,
               DB_PARAMS(mode, DB_BOOL(terms->rated), DB_INT(clock->per_move_s),
                         DB_INT(clock->initial_s), DB_INT(clock->increment_s), DB_INT(seeker->id),
                         DB_BOOL(seeker->bot), DB_INT(skip), opening_rule_names[terms->opening])));
    text_copy(id, GAME_ID_SIZE, db_next_row(db) ? db_read_text(db) : "");
    return OK;
}

enum game_write games_write_between(const struct game *before, const struct game *after)
{
    if (after->version == before->version &&
        memcmp(&after->timing, &before->timing, sizeof after->timing) == 0)
        return WRITE_NOTHING;
    return game_row_has_same_events(before, after) ? WRITE_MOVE : WRITE_STATE;
}

/* clang-format off */
#define UPDATE_GAMES(FIELDS) \
    "UPDATE games SET (" GAME_COLUMNS_OF(FIELDS) ") = ROW(changed.*) " \
    "FROM (" GAME_ROWS_OF(FIELDS) ") AS changed (" GAME_COLUMNS_OF(FIELDS) ") " \
    "WHERE games.id = changed.id"
#define INSERT_GAMES(FIELDS) "INSERT INTO games (" GAME_COLUMNS_OF(FIELDS) ") " GAME_ROWS_OF(FIELDS)
/* clang-format on */

struct write_statement {
    const char *sql;
    int column_count;
    void (*add)(struct columns *columns, const struct game *game);
};

static struct write_statement statement_for(enum game_write write)
{
    if (write == WRITE_NEW_ROW)
        return (struct write_statement){INSERT_GAMES(GAME_ALL_FIELDS),
                                        GAME_COUNT_OF(GAME_ALL_FIELDS), game_row_add_all};
    if (write == WRITE_STATE)
        return (struct write_statement){UPDATE_GAMES(GAME_STATE_FIELDS),
                                        GAME_COUNT_OF(GAME_STATE_FIELDS), game_row_add_state};
    return (struct write_statement){UPDATE_GAMES(GAME_MOVE_FIELDS), GAME_COUNT_OF(GAME_MOVE_FIELDS),
                                    game_row_add_move};
}

enum error games_write(struct db *db, enum game_write write, struct game *const *games,
                       size_t count)
{
    if (write == WRITE_NOTHING || count == 0)
        return OK;
    struct write_statement statement = statement_for(write);
    struct columns rows = {.count = statement.column_count};
    for (size_t i = 0; i < count; i++)
        statement.add(&rows, games[i]);
    return columns_defer(&rows, db, statement.sql);
}
