/* The table that describes the engine of one family of games. search.c lists these tables. */
#pragma once

#include "search/search.h"

enum {
    ENGINE_MEMORY_MB = 40 /* the most that one engine's tables may hold */
};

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

extern const struct engine engine_ultimate;
extern const struct engine engine_grid;
extern const struct engine engine_gravity;
extern const struct engine engine_misere;
extern const struct engine engine_qubic;
extern const struct engine engine_vanishing;
