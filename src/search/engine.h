/* What a family of games gives to search.c, which holds the registry of these. */
#pragma once

#include "search/search.h"

struct engine {
    /* One thread's tables. They may be kept between calls, which can be for any game or mode. */
    void *(*create)(void);
    void (*destroy)(void *tables);

    /* As search_analyse and search_choose. */
    void (*analyse)(void *tables, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis);
    cell_t (*choose)(void *tables, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits);
};
