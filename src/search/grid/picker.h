/* Hands out a position's moves, best first, and does no more work than the next one needs. */
#pragma once

#include "search/grid/eval.h"

struct picker {
    const struct field *field;
    const struct eval *eval;
    const struct cell_set *near;
    enum {
        PICK_HINT,
        PICK_LIKELY,
        PICK_REST,
        PICK_DONE
    } stage;
    cell_t hint;
    struct cell_set left; /* not yet ranked */
    int count;
    int ranked[MAX_CELLS]; /* a prior above a cell */
    int top;
    int gap; /* how far the last move's prior is below the top one */
};

/*
 * `moves` are all that it will give. `hint` comes first, if it is one of them, then those in
 * `near`, then the rest. The field must be as it is now at each call of picker_next.
 */
void picker_init(struct picker *picker, const struct field *field, const struct eval *eval,
                 const struct cell_set *moves, const struct cell_set *near, cell_t hint);

/* NO_CELL after the last. */
cell_t picker_next(struct picker *picker);
