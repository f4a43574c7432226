/*
 * Fits the network to samples by gradient descent (AdamW). Weights are kept as floats, but a sample
 * is judged by their rounded values, so the integer network is the one that was trained.
 */
#pragma once

#include "search/ultimate/network.h"
#include "train/ultimate/samples.h"

enum {
    BATCH_SIZE = 2048
};

struct weights {
    alignas(64) float first[FEATURES][WIDTH_1];
    float second[WIDTH_2][WIDTH_1];
    float third[WIDTH_3][WIDTH_2];
    float out[WIDTH_3];
    float second_bias[WIDTH_2];
    float third_bias[WIDTH_3];
};

/* All that learning has to remember. It holds no pointers, so it can be saved as it is. */
struct learner {
    struct weights weights;
    struct weights mean;   /* of recent gradients */
    struct weights square; /* and of their squares */
    int64_t steps;
};

struct lesson {
    const struct sample *samples; /* it draws from these at random, in any symmetry */
    size_t count;
    uint64_t seed;
    int batches;
    float rate;
};

/* `learner` must be zeroed. */
void learner_init(struct learner *learner, uint64_t seed);

/* Returns the root mean square error of the expected score, over the samples that it drew. */
double learner_study(struct learner *learner, const struct lesson *lesson);

void learner_export(const struct learner *learner, struct network *network);
