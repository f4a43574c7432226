/*
 * Judges positions and moves, in integers: with the pattern network (patterns/) if it is given one,
 * and otherwise with the small network here, which sees only the shapes on the empty cells.
 *
 * A cell's features for a side are the positive parts of two rows added up: that side's combination
 * and the other's. Their sums over the board feed one hidden layer, and that gives the score.
 */
#pragma once

#include <stdalign.h>

#include "search/grid/patterns/pattern_eval.h"

enum {
    EVAL_LIMIT = 2000
};

/* The weights must stay as they are for as long as an evaluation uses them. */
struct networks {
    const struct grid_weights *small;
    const struct pattern_weights *patterns; /* or NULL */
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
    struct networks networks;
    int16_t spans[MAX_CELLS]; /* see weights_span */

    /* By ply, brought up to date only when they are asked for. */
    struct feature_sums sums[MAX_CELLS + 1];
    uint64_t serials[MAX_CELLS + 1];

    struct pattern_eval patterns;
};

/* The built-in networks for a mode. The lower levels were rated with the small one alone. */
struct networks eval_networks(struct mode mode, bool is_full_strength);

/* Call after field_load. */
void eval_load(struct eval *eval, const struct field *field, struct networks networks);

/* For the side to move, within EVAL_LIMIT. */
int eval_position(struct eval *eval, const struct field *field);

/* How promising each move looks. Only the differences count. */
void eval_moves(struct eval *eval, const struct field *field, const struct cells *moves,
                int *priors);
