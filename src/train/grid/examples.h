/* Positions from the grid engine's games against itself, each with its target score and move. */
#pragma once

#include "base/rng.h"
#include "search/grid/grid_weights.h"

/* An empty cell. Sides are counted from the one to move. */
struct site {
    uint16_t combos[2];
    uint8_t offsets[RECENT_MOVES];
    bool is_move; /* whether the search would rank it */
};

struct example {
    float score;  /* expected, from 0 to 1, for the side to move */
    int16_t best; /* the site of the best move, or -1 if all lose */
    int16_t mood;
    int site_count;
    struct site sites[];
};

static inline size_t example_size(int site_count)
{
    return sizeof(struct example) + (size_t)site_count * sizeof(struct site);
}

/* It owns its examples. A zeroed one is empty. */
struct examples {
    struct example **at;
    size_t count;
};

struct games {
    const struct grid_weights *weights;
    int connect;
    uint64_t nodes;  /* for each move */
    size_t examples; /* to play until there are this many more */
};

void examples_play(struct examples *examples, const struct games *games, struct rng *rng);

/* Adds copies of examples that lie end to end. False if the bytes are not whole examples. */
bool examples_unpack(struct examples *examples, const char *bytes, size_t size);

/* Releases the oldest ones. */
void examples_keep_latest(struct examples *examples, size_t count);

void examples_finish(struct examples *examples);
