/* The random moves that vary the games of self-play, for both of the grid's networks. */
#pragma once

#include "base/rng.h"
#include "search/grid/pvs.h"

/* Opens an empty board of the field's mode with 1 to `most` marks, close together but anywhere. */
void chance_moves_open(const struct field *field, struct position *position, uint32_t most,
                       struct rng *rng);

/* One of the `ranks` moves that look best, or `best` if there is none. */
cell_t chance_moves_stray(const struct pvs *pvs, cell_t best, uint32_t ranks, struct rng *rng);
