/*
 * The numbers of the pattern network, as `noughts tune --patterns` writes them: 16-bit and
 * little-endian.
 *
 * An empty cell has channels for each side: the positive parts of a row for each of its four line
 * patterns, plus one for each side's combination of shapes. Their sums over the board feed two
 * hidden layers, which give the score. The first of those also gives a query, which says how much
 * each channel matters now. A move's prior is its cell's channels times the query.
 */
#pragma once

#include "search/grid/grid_weights.h"
#include "search/grid/patterns/line_patterns.h"

enum {
    PATTERN_CONNECT = 5,
    PATTERN_LEAST_SIDE = 9, /* of the boards that it learns on */

    CHANNELS = 32,
    LANES = 2 * CHANNELS, /* both sides' channels */
    FIRST_UNITS = 32,
    SECOND_UNITS = 16,
    ROLES = RULE_CARO + 2, /* the mover's rule, and one more for renju's second mover */

    CHANNEL_ONE = 128, /* in the rows of patterns and combinations */
    LAYER_ONE = 512,   /* in all else */
};

/* A layer has a row for each of its outputs. Among its inputs, the mover's channels come first. */
struct pattern_weights {
    int16_t patterns[PATTERNS][CHANNELS];
    int16_t combos[COMBOS][2][CHANNELS]; /* for the side with the shapes, and for the other */
    int16_t first[FIRST_UNITS][LANES];
    int16_t first_bias[ROLES][MOODS][FIRST_UNITS];
    int16_t second[SECOND_UNITS][FIRST_UNITS];
    int16_t second_bias[MOODS][SECOND_UNITS];
    int16_t out[MOODS][SECOND_UNITS];
    int16_t query[MOODS][LANES][FIRST_UNITS];
    int16_t query_bias[MOODS][LANES];
    int16_t nearness[MOODS][RECENT_MOVES][OFFSETS];
};

/* The built-in weights, or NULL for a mode that they do not suit. */
const struct pattern_weights *pattern_weights_for(struct mode mode);

static inline int pattern_role(const struct field *field)
{
    return mark_other(field->turn) == field->restricted ? ROLES - 1 : (int)field->rule;
}
