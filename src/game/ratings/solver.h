/* A player's record in puzzles, and what a try does to it. */
#pragma once

#include "game/ratings/rating.h"

enum try_end {
    TRY_END_SOLVED,
    TRY_END_FAILED,
    TRY_END_HINTED,   /* not rated */
    TRY_END_REVEALED, /* the solver asked for the solution, which is rated as a failure */
    TRY_END_COUNT
};

extern const char *const try_end_names[TRY_END_COUNT];

struct solver {
    struct rating rating; /* as of rated_at_ms */
    int64_t rated_at_ms;  /* 0 before the first rated try */
    int tried;            /* puzzles, each counted once */
    int solved;           /* at the first try */
    int streak;           /* the latest first tries that were all solved */
    int best_streak;
    int days;     /* in a row on which any try was solved, up to last_day */
    int last_day; /* in UTC, counted from 1970 */
};

struct solver solver_new(void);

/* The record as it stands later: the rating is less sure, and a missed day ends the run of days. */
struct solver solver_as_of(struct solver solver, int64_t now_ms);

/* A puzzle's rating before anybody has tried it. */
struct rating solver_puzzle_rating(int estimate);

/* Counts and rates a first try, for both sides. Returns the change in the solver's shown rating. */
int solver_add_first_try(struct solver *solver, struct rating *puzzle, enum try_end outcome,
                         int64_t now_ms);

/* Notes that a puzzle was solved today, at any try. */
void solver_add_day(struct solver *solver, int64_t now_ms);

/* The rating of the puzzles that suit a solver. The less is known of them, the easier they are. */
int solver_target(const struct solver *solver);
