/* Hands out a position's moves, best first, and does no more work than the next one needs. */
#pragma once

#include "search/grid/eval.h"

enum {
    PICK_LANES = 8,
    HISTORY_BITS = 14,
};

/*
 * Which moves have lately ended a position's search, and which were tried in vain. It adds to their
 * priors, which cannot see that a tactic keeps coming up. A zeroed one adds nothing.
 * Gain: 72% (59 to 85) in 38 games of gomoku at 40,000 nodes a move, each about 15% slower.
 */
struct history {
    int16_t by_cell[2][2][MAX_CELLS];        /* by side, and by whether it faces an open three */
    int16_t by_shapes[2][1 << HISTORY_BITS]; /* by side, and a hash of the cell with its shapes */
};

struct picker {
    const struct field *field;
    struct eval *eval;
    const struct history *history;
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
    struct eval *eval;
    const struct cell_set *moves;
    const struct cell_set *near;
    cell_t hint;
    const struct history *history; /* or NULL */
};

/* It will give all the legal moves: first the hint, then those that are near, then the rest. */
void picker_start(struct picker *picker, const struct picking *picking);

/* NO_CELL after the last. */
cell_t picker_next(struct picker *picker);

/* The last of the moves that were `tried` ended a search of the field, `plies` deep. */
void history_record(struct history *history, const struct field *field, const cell_t *tried,
                    int count, int plies);

/* Between searches, so that what was learned in other positions dies away. */
void history_fade(struct history *history);
