/* Puzzles, tries and solvers, as JSON that the caller owns, and as text for a terminal. */
#pragma once

#include <cjson/cJSON.h>

#include "puzzle/judge.h"
#include "puzzle/stock.h"
#include "store/puzzles/solvers.h"

/* A puzzle as it is handed out. */
struct posed_puzzle {
    const struct puzzle *puzzle;
    int rating;
    const char *date; /* if it is today's daily puzzle; else NULL */
    const char *origin;
};

/* A request about a try, and what came of it. */
struct puzzle_try {
    const struct puzzle *puzzle;
    struct position played; /* the puzzle's position, and every ply that was sent */
    int start_ply;          /* where those begin */
    struct try_verdict verdict;
    struct cells solution; /* the rest of it, for a hint too */

    bool has_player; /* the rest is set only then */
    bool is_rated;   /* by this very request */
    struct progress progress;
};

/* The moves that the solver makes in a win of so many plies. */
static inline int view_moves_of(int plies)
{
    return (plies + 1) / 2;
}

cJSON *view_stock(const struct stock *stock, struct puzzle_list listed);
cJSON *view_puzzle(const struct posed_puzzle *posed);
/* What a verdict leaves on the board: the reply is played, and a slower win is taken back. */
struct position view_position_after(const struct puzzle_try *attempt);

cJSON *view_attempt(const struct puzzle_try *attempt);
cJSON *view_hint(const struct puzzle_try *attempt);
cJSON *view_solution(const struct puzzle_try *attempt);

cJSON *view_solver(const struct solver *solver);
cJSON *view_progress(const struct progress *progress);

void view_puzzle_text(const struct posed_puzzle *posed, struct buffer *text);
void view_attempt_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text);
void view_hint_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text);
void view_solution_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text);
