/* Hands out a position's moves, best first, and does no more work than the next one needs. */
#pragma once

#include "search/grid/eval.h"

enum {
    PICK_LANES = 8
};

struct picker {
    const struct field *field;
    const struct eval *eval;
    struct cell_set near;
    struct cell_set far;
    enum {
        PICK_HINT,
        PICK_NEAR,
        PICK_FAR,
        PICK_DONE
    } stage;
    cell_t hint;
    int left; /* of `moves` */
    struct cells moves;
    int ranks[MAX_CELLS + PICK_LANES]; /* a prior above an index, or 0 once it is taken */
    int top;
    int gap; /* how far the last move's prior is below the top one */
};

/* What a picker works from. The field must be in the same position at each call of picker_next. */
struct picking {
    const struct field *field;
    const struct eval *eval;
    const struct cell_set *moves;
    const struct cell_set *near;
    cell_t hint;
};

/* It will give all the legal moves: first the hint, then those that are near, then the rest. */
void picker_start(struct picker *picker, const struct picking *picking);

/* NO_CELL after the last. */
cell_t picker_next(struct picker *picker);
