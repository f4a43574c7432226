/*
 * The numbers behind the evaluation, as `noughts tune` writes them: 16-bit, little-endian.
 *
 * A combination of shapes has no weights of its own. Its row is the sum of the rows of its pairs
 * and triples of shapes, so that a rare combination profits from what was learnt about common ones.
 */
#pragma once

#include "search/grid/field.h"

enum {
    EVAL_SCALE = 200, /* a score of this much makes a win e times as likely as a loss */
    PRIOR_SCALE = 32, /* a prior this much higher makes a move e times as likely to be the best */

    WEIGHT_ONE = 4096,
    WEIGHT_LIMIT = 4, /* in ones, either way */

    FEATURES = 16,   /* of a cell, for one side */
    POOL_SCALE = 16, /* divides a feature's sum over the board */
    UNITS = 16,      /* in the hidden layer */

    MOODS = 4,     /* a mood is the worst kind of threat that the side to move faces */
    FAR_APART = 5, /* cells that are further apart than this count as this far */
    OFFSETS = (FAR_APART + 1) * (FAR_APART + 1),
    RECENT_MOVES = 2,
    OFFSET_SPAN = 2 * MAX_SIDE,
    SPAN_MIDDLE = MAX_SIDE * OFFSET_SPAN + MAX_SIDE,

    /* A row has features and then priors, each for the side with the shapes and for the other. */
    PRIORS_AT = 2 * FEATURES,
    ROW_SIZE = PRIORS_AT + 2 * MOODS,
    PAIRS = SHAPES * (SHAPES + 1) / 2,
    TERMS = PAIRS + PAIRS * (SHAPES + 2) / 3,
    TERMS_IN_COMBO = 6 + 4,
};

/* The tuner has the same fields as floats. */
#define WEIGHT_FIELDS(type)                                                                        \
    type terms[TERMS][ROW_SIZE];                                                                   \
    type hidden[MOODS][UNITS][2 * FEATURES];                                                       \
    type hidden_bias[MOODS][UNITS];                                                                \
    type out[MOODS][UNITS];                                                                        \
    type nearness[MOODS][RECENT_MOVES][OFFSETS]

struct grid_weights {
    WEIGHT_FIELDS(int16_t);
};

/* The built-in weights that suit a K. */
const struct grid_weights *weights_for(int connect);

/* Lists the rows that add up to a combination's, and returns how many. Ones alone have none. */
int weights_terms(const uint8_t shapes[static DIRECTIONS], int terms[static TERMS_IN_COMBO]);

/* The same for every rotation and reflection. */
int weights_offset(int columns, int rows);

/* A cell renumbered, so that subtracting two tells their columns and rows apart. */
static inline int16_t weights_span(struct mode mode, int cell)
{
    return (int16_t)(cell / mode.width * OFFSET_SPAN + cell % mode.width);
}

/* The offset of two cells, from SPAN_MIDDLE plus the difference of their spans. */
static inline int weights_span_offset(int span)
{
    return weights_offset(span % OFFSET_SPAN - MAX_SIDE, span / OFFSET_SPAN - MAX_SIDE);
}

static inline int weights_mood(const struct field *field)
{
    unsigned threats = field_frame(field)->threats[mark_other(field->turn)];
    if (threats & (THREAT_OPEN_FOUR | THREAT_FOUR_THREE))
        return threats & THREAT_OPEN_FOUR ? 3 : 2;
    return (threats & THREAT_DOUBLE_THREE) != 0;
}

/* The last move, or the one before it. The middle of the board stands in for a missing one. */
static inline cell_t weights_recent_move(const struct field *field, int age)
{
    return field->ply > age ? field->frames[field->ply - age].move : field_middle(field);
}
