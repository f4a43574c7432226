/* Learns the grid engine's weights from scratch, in rounds of self-play and fitting. */
#pragma once

#include "train/grid/fit.h"

/* The same plan gives the same weights. */
struct tuning {
    int64_t connect;
    int64_t seed;
    int64_t rounds;
    int64_t positions; /* that the last round adds. Earlier rounds add fewer. */
    int64_t nodes;     /* for each move */
};

struct tuner {
    struct tuning plan;
    int64_t round; /* how many are done */
    struct rng rng;
    struct examples examples;
    struct fit *fit;
    struct grid_weights weights; /* the best so far */
};

struct tuner *tuner_create(const struct tuning *plan);
void tuner_destroy(struct tuner *tuner);

struct losses tuner_run_round(struct tuner *tuner);
