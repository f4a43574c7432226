#include "store/leaderboard/standings.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/ratings/standing.h"
#include "store/db/columns.h"
#include "store/games/game_row.h"

/* clang-format off */
#define TALLY_COLUMNS                                                                              \
    "wins, draws, losses, day, day_wins, day_draws, day_losses, "                                  \
    "week, week_wins, week_draws, week_losses, month, month_wins, month_draws, month_losses"
#define ROW_COLUMN_NAMES                                                                           \
    "player_id, mode, bot, rating, deviation, volatility, provisional, "                           \
    "rated_at_ms, provisional_at_ms, newcomer_wins_until_ms, " TALLY_COLUMNS

/* What add_row adds, as rows. */
#define AND(type) ", unnest($?::" type "[])"
#define AND_TALLY AND("int") AND("int") AND("int")
#define FRESH_ROWS                                                                                 \
    "SELECT unnest($?::int8[])" AND("text") AND("bool")                                            \
    AND("float8") AND("float8") AND("float8") AND("bool") AND("int8") AND("int8") AND("int8")      \
    AND_TALLY AND("int") AND_TALLY AND("int") AND_TALLY AND("int") AND_TALLY
/* clang-format on */

enum {
    ROWS_OF_A_GAME = 4, /* for each side, its mode and ALL_MODES */
    ROW_COLUMNS = 25,
    POINT_COLUMNS = 5,
    AGED_AT_ONCE = 1000,
};

struct row {
    int64_t player_id;
    char mode[MODE_NAME_SIZE];
    bool bot;
    bool hidden;  /* from the leaderboards, by a moderator */
    bool deleted; /* their opponent is still rated, but nothing of theirs is stored */
    bool exists;
    struct standing standing;
};

/* The rows that a batch touches: each once, in the order of compare_rows. */
struct ledger {
    size_t count;
    struct row *rows;
    bool limits_newcomers;
};

static int compare_rows(const void *a, const void *b)
{
    const struct row *first = a;
    const struct row *second = b;
    if (first->player_id != second->player_id)
        return first->player_id < second->player_id ? -1 : 1;
    return strcmp(first->mode, second->mode);
}

static struct row new_row(const struct player *player, const char *mode)
{
    struct row row = {
        .player_id = player->id, .bot = player->bot, .standing.rating = rating_initial()};
    text_copy(row.mode, sizeof row.mode, mode);
    return row;
}

static struct row *find_row(const struct ledger *ledger, const struct player *player,
                            const char *mode)
{
    struct row wanted = new_row(player, mode);
    return bsearch(&wanted, ledger->rows, ledger->count, sizeof wanted, compare_rows);
}

static struct ledger open_ledger(struct game *const *games, size_t count)
{
    struct row *rows = memory_alloc(count * ROWS_OF_A_GAME * sizeof *rows);
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        char mode[MODE_NAME_SIZE];
        mode_name(games[i]->terms.mode, mode);
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
            rows[listed++] = new_row(&games[i]->players[mark], mode);
            rows[listed++] = new_row(&games[i]->players[mark], ALL_MODES);
        }
    }
    qsort(rows, listed, sizeof *rows, compare_rows);

    size_t kept = 1;
    for (size_t i = 1; i < listed; i++) {
        if (compare_rows(&rows[i], &rows[kept - 1]) != 0)
            rows[kept++] = rows[i];
    }
    return (struct ledger){.count = kept, .rows = rows};
}

static void read_standing(struct db *db, struct standing *standing)
{
    standing->rating.value = db_read_real(db);
    standing->rating.deviation = db_read_real(db);
    standing->rating.volatility = db_read_real(db);
    standing->rated_at_ms = db_read_int(db);
    standing->newcomer_wins_until_ms = db_read_int(db);
    for (enum period period = 0; period < PERIOD_COUNT; period++) {
        struct tally *tally = &standing->tallies[period];
        if (period != PERIOD_ALL)
            tally->period_number = (int)db_read_int(db);
        tally->wins = (int)db_read_int(db);
        tally->draws = (int)db_read_int(db);
        tally->losses = (int)db_read_int(db);
    }
}

static enum error read_rows(struct db *db, struct ledger *ledger)
{
    static const char sql[] =
        "SELECT place, p.name_key IS NULL, p.banned OR p.unranked, s.mode IS NOT NULL,"
        "  rating, deviation, volatility, rated_at_ms, newcomer_wins_until_ms, " TALLY_COLUMNS
        " "
        "FROM unnest($1::int8[], $2::text[]) WITH ORDINALITY AS wanted (player_id, mode, place) "
        "LEFT JOIN standings s USING (player_id, mode) "
        "LEFT JOIN players p ON p.id = wanted.player_id";

    struct columns wanted = {.count = 2};
    for (size_t i = 0; i < ledger->count; i++) {
        columns_add_int(&wanted, ledger->rows[i].player_id);
        columns_add(&wanted, ledger->rows[i].mode);
    }
    TRY(columns_run(&wanted, db, sql));
    while (db_next_row(db)) {
        struct row *row = &ledger->rows[db_read_int(db) - 1];
        row->deleted = db_read_bool(db);
        row->hidden = db_read_bool(db);
        row->exists = db_read_bool(db);
        if (row->exists)
            read_standing(db, &row->standing);
    }
    return OK;
}

static void add_point(struct columns *points, const struct row *row, int64_t at_ms)
{
    columns_add_int(points, row->player_id);
    columns_add(points, row->mode);
    columns_add_int(points, tally_games(row->standing.tallies[PERIOD_ALL]));
    columns_add_int(points, at_ms);
    columns_add_int(points, rating_shown(row->standing.rating));
}

static void enter_game(struct ledger *ledger, struct game *game, struct columns *points)
{
    struct standing *totals[2] = {&find_row(ledger, &game->players[MARK_X], ALL_MODES)->standing,
                                  &find_row(ledger, &game->players[MARK_O], ALL_MODES)->standing};
    game->over_win_limit = ledger->limits_newcomers && !standing_admit(totals, game);
    if (game->over_win_limit)
        return;

    char mode[MODE_NAME_SIZE];
    mode_name(game->terms.mode, mode);
    struct row *sides[2] = {find_row(ledger, &game->players[MARK_X], mode),
                            find_row(ledger, &game->players[MARK_O], mode)};
    standing_rate((struct standing *[]){&sides[MARK_X]->standing, &sides[MARK_O]->standing}, game);

    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        const struct player *player = &game->players[mark];
        standing_count(&sides[mark]->standing, game, mark);
        standing_count(totals[mark], game, mark);
        if (!sides[mark]->deleted && player->bot_level == 0)
            add_point(points, sides[mark], game->ended_at_ms);
    }
}

static void add_row(struct columns *columns, const struct row *row)
{
    columns_add_int(columns, row->player_id);
    columns_add(columns, row->mode);
    columns_add(columns, row->hidden ? NULL : DB_BOOL(row->bot));

    struct rating rating = row->standing.rating;
    bool is_rated = !text_equal(row->mode, ALL_MODES);
    columns_add(columns, is_rated ? DB_REAL(rating.value) : NULL);
    columns_add(columns, is_rated ? DB_REAL(rating.deviation) : NULL);
    columns_add(columns, is_rated ? DB_REAL(rating.volatility) : NULL);
    columns_add(columns, is_rated ? DB_BOOL(rating_is_provisional(rating)) : NULL);

    int64_t rated_at_ms = row->standing.rated_at_ms;
    bool will_expire = rated_at_ms != 0 && !rating_is_provisional(rating);
    columns_add_optional_int(columns, rated_at_ms);
    columns_add_optional_int(columns,
                             will_expire ? rated_at_ms + rating_established_for_ms(rating) : 0);
    columns_add_optional_int(columns, row->standing.newcomer_wins_until_ms);

    for (enum period period = 0; period < PERIOD_COUNT; period++) {
        const struct tally *tally = &row->standing.tallies[period];
        if (period != PERIOD_ALL)
            columns_add_int(columns, tally->period_number);
        columns_add_int(columns, tally->wins);
        columns_add_int(columns, tally->draws);
        columns_add_int(columns, tally->losses);
    }
}

/* Nobody else adds or removes a held player's rows, so this needs no upsert, which costs more. */
static enum error write_rows(struct db *db, const struct ledger *ledger, bool existing)
{
    static const char insert_sql[] = "INSERT INTO standings (" ROW_COLUMN_NAMES ") " FRESH_ROWS;
    static const char update_sql[] = "UPDATE standings s SET (" ROW_COLUMN_NAMES
                                     ") = ROW(fresh.*) "
                                     "FROM (" FRESH_ROWS ") AS fresh (" ROW_COLUMN_NAMES
                                     ") "
                                     "WHERE (s.player_id, s.mode) = (fresh.player_id, fresh.mode)";

    struct columns columns = {.count = ROW_COLUMNS};
    for (size_t i = 0; i < ledger->count; i++) {
        const struct row *row = &ledger->rows[i];
        if (row->exists == existing && !row->deleted &&
            tally_games(row->standing.tallies[PERIOD_ALL]) > 0)
            add_row(&columns, row);
    }
    return columns.added > 0 ? columns_defer(&columns, db, existing ? update_sql : insert_sql) : OK;
}

static enum error settle(struct db *db, struct ledger *ledger, struct game *const *games,
                         size_t count)
{
    static const char points_sql[] =
        "INSERT INTO rating_points (player_id, mode, number, at_ms, rating) "
        "SELECT * FROM unnest($1::int8[], $2::text[], $3::int[], $4::int8[], $5::int2[])";

    TRY(read_rows(db, ledger));
    struct columns points = {.count = POINT_COLUMNS};
    for (size_t i = 0; i < count; i++)
        enter_game(ledger, games[i], &points);
    TRY(columns_defer(&points, db, points_sql));
    TRY(write_rows(db, ledger, false));
    return write_rows(db, ledger, true);
}

enum error standings_record(struct db *db, struct game *const *games, size_t count,
                            bool limits_newcomers)
{
    if (count == 0)
        return OK;
    struct ledger ledger = open_ledger(games, count);
    ledger.limits_newcomers = limits_newcomers;
    enum error error = settle(db, &ledger, games, count);
    free(ledger.rows);
    return error;
}

enum error standings_age(struct db *db)
{
    /* It works in both directions, since the database's clock can be put back. */
    static const char sql[] =
        "UPDATE standings SET provisional = provisional_at_ms <= now_ms() "
        "WHERE ctid = ANY (ARRAY("
        "  SELECT ctid FROM standings WHERE provisional = false"
        "  AND provisional_at_ms <= (SELECT now_ms()) LIMIT $1 FOR UPDATE SKIP LOCKED) || ARRAY("
        "  SELECT ctid FROM standings WHERE provisional = true"
        "  AND provisional_at_ms > (SELECT now_ms()) LIMIT $1 FOR UPDATE SKIP LOCKED))";
    return db_run(db, sql, DB_PARAMS(DB_INT(AGED_AT_ONCE)));
}

enum error standings_forget(struct db *db, int64_t player_id)
{
    /* clang-format off */
    static const char sql[] =
        "WITH idle AS (SELECT NOT EXISTS ("
        "  SELECT" FROM_OPEN_GAMES("x_player") " UNION ALL SELECT" FROM_OPEN_GAMES("o_player") ")"
        "), points AS (DELETE FROM rating_points WHERE player_id = $1) "
        "DELETE FROM standings WHERE player_id = $1 AND (TABLE idle)";
    /* clang-format on */
    return db_defer(db, sql, DB_PARAMS(DB_INT(player_id)));
}
