/* Learns the grid engine's small network from scratch, in rounds of self-play and fitting. */
#pragma once

#include "base/error.h"
#include "train/grid/fit.h"

/* The same plan gives the same weights. */
struct tuning {
    int64_t connect;
    int64_t seed;
    int64_t rounds;
    int64_t
        positions; /* that the last round adds. For the small network, earlier ones add fewer. */
    int64_t nodes; /* for each move */
};

struct round_report {
    int64_t round;    /* from 1 */
    size_t positions; /* that it studied */
    struct losses losses;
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

struct round_report tuner_run_round(struct tuner *tuner);

enum error tuner_save(const struct tuner *tuner, const char *path);

/* Takes a new tuner to where the saved one was, if there is such a file. Their plans must match. */
enum error tuner_resume(struct tuner *tuner, const char *path);
