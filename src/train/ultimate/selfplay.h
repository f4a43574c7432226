/* The engine plays itself, and its games become samples. */
#pragma once

#include "search/ultimate/network.h"
#include "train/ultimate/samples.h"

struct selfplay {
    const struct network *network;
    uint64_t seed;
    int games;
    uint64_t nodes; /* for each move */
    int threads;    /* the samples do not depend on it */
};

/* Adds the games' positions to `samples`. */
void selfplay_run(const struct selfplay *selfplay, struct samples *samples);
