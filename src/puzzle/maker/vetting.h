/* Decides whether a forced win makes a good puzzle, and one that the judge can afford. */
#pragma once

#include "puzzle/prover/prover.h"
#include "puzzle/puzzle.h"

enum {
    MAX_PUZZLE_MOVES = (PUZZLE_MAX_PLIES + 1) / 2,
    MAX_ANSWERS = 3,   /* the moves that win quickest, at any one step */
    JUDGE_EFFORTS = 4, /* what following a try may cost, as a multiple of the game's effort */
};

struct answers {
    int count;
    cell_t at[MAX_ANSWERS];
};

/* The solution as the judge gives it. */
struct main_line {
    struct position start;
    struct cells plies;
    struct answers answers[MAX_PUZZLE_MOVES]; /* for each of the solver's moves */
};

/*
 * For a position whose side to move wins within `moves`. It passes if no win is quicker, few moves
 * win, and the judge can follow every try within its budget. In Ultimate and gravity every move of
 * every try must also be proved to win, draw or lose.
 */
bool vetting_passes(struct prover *prover, const struct position *position, int moves,
                    struct main_line *line);
