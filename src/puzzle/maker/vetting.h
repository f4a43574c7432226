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
    struct cells undecided; /* natural first moves that were proved neither to win nor not to */
};

/*
 * For a position whose side to move wins within `moves`: fills in the line's start and plies. It
 * fails if a win may be quicker, or if the solver has too little to choose.
 */
bool vetting_trace(struct prover *prover, const struct position *position, int moves,
                   struct main_line *line);

/*
 * Fills in the rest of a line that was traced. It passes if few moves win, and the judge can follow
 * every try within its budget. In Ultimate and gravity every move of every try must also be proved
 * to win, draw or lose.
 */
bool vetting_passes(struct prover *prover, struct main_line *line);
