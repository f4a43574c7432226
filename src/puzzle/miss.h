/* Works out what becomes of a move that misses the quickest win. */
#pragma once

#include "puzzle/prover/prover.h"
#include "puzzle/try_verdict.h"

struct miss {
    const struct position *after; /* the move */
    int moves;      /* that the quickest win took, and that this move does not win in */
    cell_t defence; /* which showed that, or NO_CELL */
};

/*
 * Gives TRY_SLOWER or TRY_FAILED. It looks for a later win of either side with twice the game's
 * effort, and says no more than it proved. The refutation of a loss or a draw stops short if
 * `trace_nodes` are too few for it. It leaves the prover with no limit.
 */
void miss_judge(struct prover *prover, struct miss miss, uint64_t trace_nodes,
                struct try_verdict *verdict);

/* The same with `nodes` to look for each side's win, and with no refutation. */
void miss_weigh(struct prover *prover, struct miss miss, uint64_t nodes,
                struct try_verdict *verdict);
