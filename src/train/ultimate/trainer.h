/*
 * Trains Ultimate's network from scratch, in rounds of self-play and fitting. The same plan always
 * gives the same weights, however often the run is stopped and on however many threads.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct plan {
    int64_t seed;
    int64_t rounds;
    int64_t games;   /* in a round */
    int64_t nodes;   /* for each move, in the later rounds; the first use fewer */
    int64_t batches; /* in a round */
};

struct progress {
    int64_t round; /* how many are done */
    uint64_t positions;
    double error; /* of the expected score, as a root mean square over the latest round's fitting */
};

struct trainer;

/* Resumes the run in `folder`, or starts one there. Fails if that run has another plan. */
enum error trainer_open(const char *folder, const struct plan *plan, struct trainer **trainer);
void trainer_close(struct trainer *trainer);

struct progress trainer_progress(const struct trainer *trainer);

/* Does the next round, and saves it. The folder's weights.bin is then the latest network. */
enum error trainer_run_round(struct trainer *trainer, int threads);
