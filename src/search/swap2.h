/*
 * A bot's decisions in the Swap2 opening. One player places three marks. The other takes a side, or
 * places two more and hands the choice back. So whoever places marks tries to leave an even game.
 *
 * `level`, `seed` and `limits` are as for search_choose.
 */
#pragma once

#include "search/search.h"

enum {
    SWAP2_FIRST_MARKS = 3,
    SWAP2_ALL_MARKS = 5,
};

enum swap2_choice {
    SWAP2_FIRST,  /* take the side that made the first mark */
    SWAP2_SECOND, /* take the other side, which is to move */
    SWAP2_MORE,
};

/* The next mark of an opening that has fewer than five. Only the third and fifth take any time. */
cell_t swap2_place(struct searcher *searcher, const struct position *position, int level,
                   uint64_t seed, const struct search_limits *limits);

/* For a position of three or five marks. It answers SWAP2_MORE only to three. */
enum swap2_choice swap2_choose(struct searcher *searcher, const struct position *position,
                               int level, uint64_t seed, const struct search_limits *limits);
