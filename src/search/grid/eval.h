/*
 * Judges positions and moves by the combinations of shapes on the empty cells, in integers.
 *
 * A cell's features for a side are the positive parts of two rows added up: that side's combination
 * and the other's. Their sums over the board feed one hidden layer, and that gives the score.
 */
#pragma once

#include <stdalign.h>

#include "search/grid/grid_weights.h"

enum {
    EVAL_LIMIT = 2000,
    EVAL_SCALE = 200, /* a score of this much makes a win e times as likely as a loss */
    PRIOR_SCALE = 32, /* a prior this much higher makes a move e times as likely to be the best */
    OFFSET_SPAN = 2 * MAX_SIDE,
};

/* The sums wrap around, which only a huge board with a small K can make them do. */
struct feature_sums {
    uint16_t sides[2][FEATURES];
};

/* A zeroed one is ready for eval_load. */
struct eval {
    alignas(64) int16_t rows[COMBOS][2][FEATURES];
    int16_t hidden[MOODS][UNITS][2 * FEATURES];
    int16_t priors[MOODS][2][COMBOS];
    int16_t nearness[MOODS][RECENT_MOVES][OFFSET_SPAN * OFFSET_SPAN];
    const struct grid_weights *weights; /* what the tables above were made from */
    int16_t spans[MAX_CELLS]; /* cells renumbered, so that subtracting two gives their offset */

    /* By ply, brought up to date only when they are asked for. */
    struct feature_sums sums[MAX_CELLS + 1];
    uint64_t serials[MAX_CELLS + 1];
};

/* Call after field_load. The weights must stay as they are for as long as `eval` is used. */
void eval_load(struct eval *eval, const struct field *field, const struct grid_weights *weights);

/* For the side to move, within EVAL_LIMIT. */
int eval_position(struct eval *eval, const struct field *field);

/* How promising each move looks. Only the differences count. */
void eval_moves(const struct eval *eval, const struct field *field, const struct cells *moves,
                int *priors);
