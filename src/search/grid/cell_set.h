/* A set of cells, a bit for each. A zeroed set is empty. */
#pragma once

#include <stdbool.h>

#include "rules/board.h"

enum {
    SET_WORDS = (MAX_CELLS + 63) / 64
};

struct cell_set {
    uint64_t words[SET_WORDS];
};

static inline void set_add(struct cell_set *set, cell_t cell)
{
    set->words[cell / 64] |= (uint64_t)1 << (cell % 64);
}

static inline void set_remove(struct cell_set *set, cell_t cell)
{
    set->words[cell / 64] &= ~((uint64_t)1 << (cell % 64));
}

static inline bool set_has(const struct cell_set *set, cell_t cell)
{
    return set->words[cell / 64] >> (cell % 64) & 1;
}

static inline void set_unite(struct cell_set *set, const struct cell_set *other)
{
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] |= other->words[i];
}

static inline void set_intersect(struct cell_set *set, const struct cell_set *other)
{
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] &= other->words[i];
}

static inline void set_subtract(struct cell_set *set, const struct cell_set *other)
{
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] &= ~other->words[i];
}

/* Lowest first. */
static inline void set_list(const struct cell_set *set, struct cells *cells)
{
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        for (uint64_t bits = set->words[i]; bits; bits &= bits - 1)
            cells->at[count++] = (cell_t)(i * 64 + __builtin_ctzll(bits));
    cells->count = count;
}
