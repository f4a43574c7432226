/* Analysis and bots, for any mode. No I/O. The position must have a legal move. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "rules/position.h"

enum {
    MIN_LEVEL = 1,
    MAX_LEVEL = 6,
    SEARCH_MAX_THREADS = 16,
};

/* A search ends at the first limit that it meets, or on a proof. A zero or NULL sets none. */
struct search_limits {
    int time_ms;
    uint64_t nodes;          /* with this alone, a new searcher always gives the same answer */
    const atomic_bool *stop; /* another thread may set it */
    int table_mb;  /* shrinks the transposition table of the grid engine, and of no other */
    bool is_plain; /* makes that engine search as it did when the lower levels were rated */

    /*
     * Makes an analysis of Ultimate less selective. That plays worse, but reviews compare the
     * values of short searches, and their thresholds were set with this one.
     */
    bool is_steady;

    /*
     * For Ultimate and the grids at full strength. The other limits apply to the first thread. Each
     * further one holds up to THREAD_MEMORY_MB more, and makes the answer vary from run to run.
     */
    int threads;

    /*
     * For the same searches, when time that is saved stays on a clock. `time_ms` is then what a
     * move should take on average, and this is the most for a hard one.
     */
    int most_ms;
};

enum proof {
    PROOF_NONE,
    PROOF_WIN,
    PROOF_LOSS,
    PROOF_DRAW
};

static inline double proof_value(enum proof proof)
{
    return (proof == PROOF_WIN) - (proof == PROOF_LOSS);
}

/* All for the side to move. */
struct analysis {
    cell_t best;
    double value; /* -1 to 1, and at either end only on a proof */
    enum proof proven;
    int plies; /* of a proven win or loss with the best play on both sides, or 0 if not known */
    struct cells line; /* legal moves, starting with `best` */
    uint64_t nodes;
};

/* One thread's memory for searching. It never holds more than SEARCHER_MEMORY_MB. */
struct searcher;
enum {
    SEARCHER_MEMORY_MB = 128,
    THREAD_MEMORY_MB = 4,
};

struct searcher *searcher_create(void);
void searcher_destroy(struct searcher *searcher);

void search_analyse(struct searcher *searcher, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis);

/* A bot's move. `seed` makes its games vary. Levels below the top stop well inside the limits. */
cell_t search_choose(struct searcher *searcher, const struct position *position, int level,
                     uint64_t seed, const struct search_limits *limits);
