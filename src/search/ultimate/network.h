/*
 * The network that judges a position: features, then layers of 128, 16 and 32 clipped units, then a
 * score. All of it is in integers, so every processor gives the same numbers.
 */
#pragma once

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

#include "search/ultimate/features.h"

enum {
    WIDTH_1 = 128,
    WIDTH_2 = 16,
    WIDTH_3 = 32,

    /* The integers that stand for 1. A unit is clipped between 0 and its own. */
    UNIT_1 = 127,
    WEIGHT_2 = 64, /* and no weight is larger, so that four products fit in 16 bits */
    SHIFT_2 = 3,
    UNIT_2 = UNIT_1 * WEIGHT_2 >> SHIFT_2,
    SHIFT_3 = 10,
    WEIGHT_3 = 1 << SHIFT_3,
    UNIT_3 = UNIT_2,
    WEIGHT_OUT = 1024,

    /* A score is the log-odds of the mover's expected result, times this. */
    SCORE_UNIT = 256,
};

/* Also the layout of the file of weights, in little-endian order. It has no padding. */
struct network {
    alignas(64) int8_t weights_1[FEATURES][WIDTH_1];
    int8_t weights_2[WIDTH_1 / 4][WIDTH_2][4]; /* inputs in fours, as vector products take them */
    int32_t biases_2[WIDTH_2];
    int16_t weights_3[WIDTH_2 / 2][WIDTH_3][2]; /* and in pairs */
    int32_t biases_3[WIDTH_3];
    int32_t weights_out[WIDTH_3];
};

/* The first layer before it is clipped, or some features' share of it. */
struct sums {
    alignas(64) int16_t at[WIDTH_1];
};

/* The arithmetic, for one kind of processor. */
struct kernels {
    /* The sum of some features' weights. */
    void (*gather)(const struct network *network, const uint16_t *features, int count,
                   struct sums *sums);

    /* to = from - gone + come. `to` may be `from`. */
    void (*replace)(struct sums *to, const struct sums *from, const struct sums *gone,
                    const struct sums *come);

    /* The score of a first layer that is given in three shares. */
    int (*score)(const struct network *network, const struct sums *a, const struct sums *b,
                 const struct sums *c);
};

extern const struct kernels kernels_portable;

/* Each is NULL if this processor cannot run it. */
const struct kernels *kernels_avx2(void);
const struct kernels *kernels_avx512(void);

static inline const struct kernels *kernels_fastest(void)
{
    if (kernels_avx512())
        return kernels_avx512();
    return kernels_avx2() ? kernels_avx2() : &kernels_portable;
}

/* The last step of every kernel: from the output layer's sum to a score. */
static inline int network_scale(int32_t output)
{
    return output / (UNIT_3 * WEIGHT_OUT / SCORE_UNIT);
}
