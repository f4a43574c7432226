/*
 * Runs the pattern network on a field, in integers. It keeps each cell's channels for the positions
 * that it has judged on the way to the current one, and works out only the cells that have changed.
 */
#pragma once

#include <stdalign.h>

#include "search/grid/patterns/pattern_kernels.h"

enum {
    MAX_SHEETS = 48,
    SHEET_ROWS = 1536,
};

/* What is known about one position. */
struct sheet {
    alignas(64) uint16_t sums[LANES]; /* X's channels, then O's. They wrap around. */
    int16_t first[FIRST_UNITS];
    uint16_t rows[MAX_CELLS]; /* where each empty cell's channels are. Row 0 is all zeros. */
    uint64_t serial;          /* of its frame */
    int ply;
    int rows_used; /* by it and the sheets below it */
    int score;
};

/* A zeroed one is ready for pattern_eval_load. */
struct pattern_eval {
    alignas(64) int16_t rows[SHEET_ROWS][LANES];
    struct sheet sheets[MAX_SHEETS]; /* each is of a later position than the one below it */
    int sheet_count;
    const struct pattern_weights *weights;
    const struct pattern_kernels *kernels;
    struct mode mode;                 /* what the next two tables were made for */
    struct cell_set stars[MAX_CELLS]; /* the cells whose channels a mark here can change */
    int16_t spans[MAX_CELLS];         /* see weights_span */
    uint8_t offsets[OFFSET_SPAN * OFFSET_SPAN];
    struct line_patterns patterns;
};

/* Call after field_load. */
void pattern_eval_load(struct pattern_eval *eval, const struct field *field,
                       const struct pattern_weights *weights);

/* As eval_position, but with no limit. */
int pattern_eval_position(struct pattern_eval *eval, const struct field *field);

/* As eval_moves. */
void pattern_eval_moves(struct pattern_eval *eval, const struct field *field,
                        const struct cells *moves, int *priors);
