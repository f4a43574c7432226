/* Checks puzzles and verdicts against the naive solver, each within a number of its nodes. */
#pragma once

#include "puzzle/judge.h"

enum check {
    CHECK_TOO_DEEP,
    CHECK_PASSED,
    CHECK_FAILED,
};

/* The side to move wins in time against every legal defence, with moves that the prover advises. */
enum check check_win(const struct puzzle *puzzle, int64_t nodes);

/* It has no quicker win. */
enum check check_length(const struct puzzle *puzzle, int64_t nodes);

/*
 * At the step of the solution where `moves` are left, the judge accepts exactly the moves that win
 * in so many, and answers each with a defence that lasts longest.
 */
enum check check_step(const struct puzzle *puzzle, int moves, int64_t nodes);

/* What a slower or failed verdict says is true, and its refutation is legal and ends as it says. */
enum check check_miss(const struct position *played, const struct try_verdict *verdict,
                      int64_t nodes);

/* The position of the solution in which the solver has so many moves left. */
struct position check_position(const struct puzzle *puzzle, int moves);
