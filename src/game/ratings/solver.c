#include "game/ratings/solver.h"

#include "base/clock.h"
#include "base/macros.h"

/* Less than a newcomer's, since the bots have already tried the puzzle. */
enum {
    PUZZLE_DEVIATION = 200
};

const char *const try_end_names[TRY_END_COUNT] = {
    [TRY_END_SOLVED] = "solved",
    [TRY_END_FAILED] = "failed",
    [TRY_END_HINTED] = "hinted",
    [TRY_END_REVEALED] = "revealed",
};

static int day_of(int64_t unix_ms)
{
    return (int)(unix_ms / DAY_MS);
}

struct solver solver_new(void)
{
    return (struct solver){.rating = rating_initial()};
}

struct solver solver_as_of(struct solver solver, int64_t now_ms)
{
    solver.rating = rating_after_idle(solver.rating, now_ms - solver.rated_at_ms);
    if (solver.last_day < day_of(now_ms) - 1)
        solver.days = 0;
    return solver;
}

struct rating solver_puzzle_rating(int estimate)
{
    struct rating rating = rating_initial();
    rating.value = estimate;
    rating.deviation = PUZZLE_DEVIATION;
    return rating;
}

int solver_add_first_try(struct solver *solver, struct rating *puzzle, enum try_end outcome,
                         int64_t now_ms)
{
    bool is_solved = outcome == TRY_END_SOLVED;
    solver->tried++;
    solver->solved += is_solved;
    solver->streak = is_solved ? solver->streak + 1 : 0;
    solver->best_streak = MAX(solver->best_streak, solver->streak);
    if (outcome == TRY_END_HINTED)
        return 0;

    struct rating before = solver_as_of(*solver, now_ms).rating;
    solver->rating = rating_after(before, &(struct rated_game){*puzzle, is_solved}, 1);
    solver->rated_at_ms = now_ms;
    *puzzle = rating_after(*puzzle, &(struct rated_game){before, !is_solved}, 1);
    return rating_shown(solver->rating) - rating_shown(before);
}

void solver_add_day(struct solver *solver, int64_t now_ms)
{
    if (day_of(now_ms) <= solver->last_day)
        return;
    solver->days = solver_as_of(*solver, now_ms).days + 1;
    solver->last_day = day_of(now_ms);
}

int solver_target(const struct solver *solver)
{
    return rating_shown(solver->rating) - rating_shown_deviation(solver->rating);
}
