/* The pattern network's arithmetic, for each kind of processor. All give the same numbers. */
#pragma once

#include "search/grid/patterns/pattern_weights.h"

enum {
    DOT_BATCH = 8 /* how many products the vector code finishes at once */
};

/* What a cell's channels are made of. Each pair has X's view, and then O's. */
struct cell_sources {
    uint16_t patterns[DIRECTIONS][2];
    uint16_t combos[2];
    uint16_t old_row;
};

/*
 * The products are of 16-bit numbers. No weight reaches 2 * LAYER_ONE, so a layer's cannot
 * overflow. Those with the query wrap around, if trained weights should ever make them that large.
 */
struct pattern_kernels {
    /* Writes a row for each cell from row `first` on, adds it to `sums`, and takes its old one out.
     */
    void (*renew)(const struct pattern_weights *weights, const struct cell_sources *cells,
                  int count, int16_t (*rows)[LANES], int first, uint16_t sums[static LANES]);

    /* Multiplies `inputs` by the rows that are `picked`. Both lists are padded to whole batches. */
    void (*wide_dots)(const int16_t (*rows)[LANES], const uint16_t *picked, int count,
                      const int16_t inputs[static LANES], int *products);

    /* The same for the first `count` rows of a narrower layer, which are whole batches. */
    void (*narrow_dots)(const int16_t (*rows)[FIRST_UNITS], int count,
                        const int16_t inputs[static FIRST_UNITS], int *products);
};

extern const struct pattern_kernels pattern_kernels_portable;

/* The fastest that this processor can run. */
const struct pattern_kernels *pattern_kernels_fastest(void);
