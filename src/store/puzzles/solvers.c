#include "store/puzzles/solvers.h"

#include "base/choice.h"
#include "base/clock.h"
#include "store/db/columns.h"
#include "store/players/players.h"

#define SOLVER_COLUMNS                                                                             \
    "rating, deviation, volatility, rated_at_ms, tried, solved, streak, best_streak, days, "       \
    "last_day"

static struct rating read_rating(struct db *db)
{
    struct rating rating;
    rating.value = db_read_real(db);
    rating.deviation = db_read_real(db);
    rating.volatility = db_read_real(db);
    return rating;
}

static struct solver read_solver(struct db *db)
{
    struct solver solver = {.rating = read_rating(db)};
    solver.rated_at_ms = db_read_int(db);
    solver.tried = (int)db_read_int(db);
    solver.solved = (int)db_read_int(db);
    solver.streak = (int)db_read_int(db);
    solver.best_streak = (int)db_read_int(db);
    solver.days = (int)db_read_int(db);
    solver.last_day = (int)db_read_int(db);
    return solver.tried > 0 ? solver : solver_new();
}

/* The solver is as it was stored, and not yet as of `now_ms`. */
static enum error read_progress(struct db *db, int64_t player_id, const char *puzzle_id,
                                struct progress *progress, int64_t *now_ms)
{
    static const char sql[] = "SELECT now_ms(), " SOLVER_COLUMNS
                              ", rating_change, outcome FROM (SELECT) one_row"
                              " LEFT JOIN solvers s ON s.player_id = $1"
                              " LEFT JOIN first_tries t ON (t.player_id, t.puzzle) = ($1, $2)";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id), puzzle_id)));
    db_next_row(db);
    *now_ms = db_read_int(db);
    progress->solver = read_solver(db);
    progress->rating_change = (int)db_read_int(db);

    const char *name = db_read_text(db);
    int outcome = 0;
    progress->has_first_try = name[0] != '\0';
    if (name[0] && choice_find("outcome", name, try_end_names, TRY_END_COUNT, &outcome) != OK)
        return FAIL_BECAUSE(ERR_INTERNAL, CAUSE_UNREADABLE, "A stored try cannot be read.");
    progress->first_outcome = (enum try_end)outcome;
    return OK;
}

enum error solvers_find_progress(struct db *db, int64_t player_id, const char *puzzle_id,
                                 struct progress *progress)
{
    int64_t now_ms;
    TRY(read_progress(db, player_id, puzzle_id, progress, &now_ms));
    progress->solver = solver_as_of(progress->solver, now_ms);
    return OK;
}

enum error solvers_find(struct db *db, int64_t player_id, struct solver *solver)
{
    struct progress progress;
    TRY(solvers_find_progress(db, player_id, NULL, &progress));
    *solver = progress.solver;
    return OK;
}

enum error solvers_read_puzzles(struct db *db, int64_t player_id, struct rated_puzzle *puzzles,
                                size_t count)
{
    static const char sql[] =
        "SELECT (SELECT round(rating) FROM puzzle_ratings WHERE puzzle = wanted.id),"
        "  (SELECT true FROM first_tries WHERE (player_id, puzzle) = (wanted.player, wanted.id))"
        " FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS wanted (id, player, place)"
        " ORDER BY place";

    struct columns wanted = {.count = 2};
    for (size_t i = 0; i < count; i++) {
        columns_add(&wanted, puzzles[i].id);
        columns_add_int(&wanted, player_id);
    }
    TRY(columns_run(&wanted, db, sql));
    for (struct rated_puzzle *puzzle = puzzles; db_next_row(db); puzzle++) {
        int stored = (int)db_read_int(db);
        puzzle->rating = stored != 0 ? stored : puzzle->rating;
        puzzle->tried = db_read_bool(db);
    }
    return OK;
}

/*
 * This lock puts a player's tries in a row, on any number of servers, and keeps out the writer's
 * bans and deletions. The tries of bots and of unranked players say nothing about a puzzle.
 */
static enum error lock_player(struct db *db, int64_t player_id, bool *rates_puzzles)
{
    static const char sql[] = "SELECT " PLAYER_COLUMNS("p") ", NOT (bot OR unranked) "
                              "FROM players p WHERE id = $1 FOR NO KEY UPDATE";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));
    struct player player = {.deleted = true};
    if (db_next_row(db)) {
        players_read(db, &player);
        *rates_puzzles = db_read_bool(db);
    }
    return player.deleted ? players_unknown_token() : players_check_not_banned(&player);
}

/* The update changes nothing, but it locks a row that is there already. */
static enum error lock_puzzle(struct db *db, struct rated_puzzle puzzle, struct rating *rating)
{
    static const char sql[] =
        "INSERT INTO puzzle_ratings (puzzle, rating, deviation, volatility) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (puzzle) DO UPDATE SET rating = puzzle_ratings.rating"
        " RETURNING rating, deviation, volatility";
    struct rating first = solver_puzzle_rating(puzzle.rating);
    TRY(db_run(db, sql,
               DB_PARAMS(puzzle.id, DB_REAL(first.value), DB_REAL(first.deviation),
                         DB_REAL(first.volatility))));
    db_next_row(db);
    *rating = read_rating(db);
    return OK;
}

static enum error store_puzzle(struct db *db, const char *id, struct rating rating)
{
    static const char sql[] =
        "UPDATE puzzle_ratings SET (rating, deviation, volatility) = ($2, $3, $4) WHERE puzzle = "
        "$1";
    return db_defer(db, sql,
                    DB_PARAMS(id, DB_REAL(rating.value), DB_REAL(rating.deviation),
                              DB_REAL(rating.volatility)));
}

static enum error store_solver(struct db *db, int64_t player_id, const struct solver *solver)
{
    static const char sql[] =
        "INSERT INTO solvers (player_id, " SOLVER_COLUMNS
        ")"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (player_id)"
        " DO UPDATE SET (" SOLVER_COLUMNS ") = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11)";
    struct rating rating = solver->rating;
    return db_defer(db, sql,
                    DB_PARAMS(DB_INT(player_id), DB_REAL(rating.value), DB_REAL(rating.deviation),
                              DB_REAL(rating.volatility), DB_INT(solver->rated_at_ms),
                              DB_INT(solver->tried), DB_INT(solver->solved), DB_INT(solver->streak),
                              DB_INT(solver->best_streak), DB_INT(solver->days),
                              DB_INT(solver->last_day)));
}

static enum error store_first_try(struct db *db, int64_t player_id, const char *puzzle_id,
                                  const struct progress *progress, int64_t now_ms)
{
    static const char sql[] =
        "INSERT INTO first_tries (player_id, puzzle, outcome, rating_change, at_ms)"
        " VALUES ($1, $2, $3, $4, $5)";
    return db_defer(db, sql,
                    DB_PARAMS(DB_INT(player_id), puzzle_id, try_end_names[progress->first_outcome],
                              DB_INT(progress->rating_change), DB_INT(now_ms)));
}

static enum error add_try(struct db *db, int64_t player_id, struct rated_puzzle puzzle,
                          enum try_end outcome, struct progress *progress, bool *is_first)
{
    bool rates_puzzles = false;
    int64_t now_ms;
    TRY(lock_player(db, player_id, &rates_puzzles));
    TRY(read_progress(db, player_id, puzzle.id, progress, &now_ms));

    *is_first = !progress->has_first_try;
    if (*is_first) {
        struct rating rating;
        TRY(lock_puzzle(db, puzzle, &rating));
        progress->has_first_try = true;
        progress->first_outcome = outcome;
        progress->rating_change = solver_add_first_try(&progress->solver, &rating, outcome, now_ms);
        if (rates_puzzles)
            TRY(store_puzzle(db, puzzle.id, rating));
    }
    if (outcome == TRY_END_SOLVED)
        solver_add_day(&progress->solver, now_ms);

    TRY(store_solver(db, player_id, &progress->solver));
    progress->solver = solver_as_of(progress->solver, now_ms);
    return *is_first ? store_first_try(db, player_id, puzzle.id, progress, now_ms) : OK;
}

enum error solvers_add_try(struct db *db, int64_t player_id, struct rated_puzzle puzzle,
                           enum try_end outcome, struct progress *progress, bool *is_first)
{
    TRY(db_begin(db));
    return db_end(db, add_try(db, player_id, puzzle, outcome, progress, is_first));
}

enum error solvers_forget(struct db *db, int64_t player_id)
{
    return db_defer(db, "DELETE FROM solvers WHERE player_id = $1", DB_PARAMS(DB_INT(player_id)));
}

enum error solvers_today(struct db *db, int *day)
{
    TRY(db_run(db, "SELECT now_ms()", DB_NO_PARAMS));
    db_next_row(db);
    *day = (int)(db_read_int(db) / DAY_MS);
    return OK;
}
