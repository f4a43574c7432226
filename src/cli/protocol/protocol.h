/* What the engine protocols share. They turn lines into replies, and do no I/O themselves. */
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

/* `default_ms` is for a contestant with no limit. `most_ms` caps the time, unless it is 0. */
struct search_limits protocol_limits(const struct contestant *contestant, int default_ms,
                                     int most_ms);

cell_t protocol_choose(struct contestant *contestant, const struct position *position,
                       const struct search_limits *limits);

/* What follows `word` at the start of a line, in any letter case, or NULL. */
const char *protocol_after_word(const char *line, const char *word);

/* Reads exactly `count` whole numbers, separated by spaces or a comma, and nothing else. */
bool protocol_numbers(const char *text, int count, int *numbers);

/* Both protocols count rows from the top. Layers follow one another, as in the API's `board`. */
struct spot {
    int row, column;
};

/* NO_CELL if it is off the board. */
cell_t protocol_cell(struct mode mode, struct spot spot);
struct spot protocol_spot(struct mode mode, cell_t cell);
