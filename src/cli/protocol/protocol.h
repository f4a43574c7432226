/* What the engine protocols share. They turn lines into replies, and leave all I/O to the caller.
 */
#pragma once

#include "base/buffer.h"
#include "base/rng.h"
#include "search/search.h"

/* Who plays. With neither limit set, the protocol chooses the time. */
struct contestant {
    struct searcher *searcher;
    int level;
    struct search_limits limits;
    struct rng rng;
};

/* `default_ms` serves a contestant with no limit. `most_ms` caps the time, unless it is 0. */
cell_t protocol_choose(struct contestant *contestant, const struct position *position,
                       int default_ms, int most_ms);

/* Reads exactly `count` whole numbers, parted by spaces or a comma, and nothing else. */
bool protocol_numbers(const char *text, int count, int *numbers);

/* Both protocols count rows from the top. Layers follow one another, as in the API's `board`. */
struct spot {
    int row, column;
};

/* NO_CELL if it is off the board. */
cell_t protocol_cell(struct mode mode, struct spot spot);
struct spot protocol_spot(struct mode mode, cell_t cell);
