/* The pattern network in floats, and the gradient of its errors. */
#pragma once

#include <stdalign.h>

#include "train/grid/fit.h"
#include "train/patterns/lessons.h"

/*
 * As struct pattern_weights, but a layer has a row for each input, and what is rare is a sum of
 * things that are common: a combination of its terms, and a bias of its role's and its mood's.
 */
struct parameters {
    alignas(64) float patterns[PATTERNS][CHANNELS];
    float terms[TERMS][LANES];
    float first[LANES][FIRST_UNITS];
    float role_bias[ROLES][FIRST_UNITS];
    float mood_bias[MOODS][FIRST_UNITS];
    float second[FIRST_UNITS][SECOND_UNITS];
    float second_bias[MOODS][SECOND_UNITS];
    float out[MOODS][SECOND_UNITS];
    float query[MOODS][FIRST_UNITS][LANES];
    float query_bias[MOODS][LANES];
    float nearness[MOODS][RECENT_MOVES][OFFSETS];
};

/* Parameters or their slopes, with the rows of the combinations worked out. */
struct model {
    struct parameters parameters;
    float combos[COMBOS][LANES];
};

/* Returns the errors on a lesson, and adds their gradient to `slopes`. */
struct losses model_learn(const struct model *model, const struct grid_lesson *lesson,
                          struct model *slopes);
