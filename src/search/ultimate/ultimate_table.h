/* The transposition table: what the search has learned about positions that it may meet again. */
#pragma once

#include <stddef.h>

#include "rules/ultimate.h"

enum bound {
    BOUND_LOWER = 1,
    BOUND_UPPER = 2,
    BOUND_EXACT = BOUND_LOWER | BOUND_UPPER,
};

struct entry {
    uint64_t hash; /* all 64 bits, since proofs depend on it */
    int16_t score;
    int16_t depth;
    ultimate_move_t move;
    uint8_t bound;
    bool sure; /* it rests on no estimate, so it holds at any depth */
    uint8_t age;
};

/* The first keeps the deepest result of this search, and the second the latest. */
struct bucket {
    struct entry entries[2];
};

struct table {
    struct bucket *buckets;
    uint64_t mask;
    uint8_t age;
};

static inline struct bucket *table_bucket(const struct table *table, uint64_t hash)
{
    return &table->buckets[hash & table->mask];
}

/* Returns NULL when there is none. */
static inline const struct entry *table_find(const struct table *table, uint64_t hash)
{
    const struct entry *entries = table_bucket(table, hash)->entries;
    const struct entry *entry = &entries[entries[0].hash != hash];
    return entry->hash == hash && entry->bound ? entry : NULL;
}

static inline void table_store(struct table *table, struct entry entry)
{
    struct entry *entries = table_bucket(table, entry.hash)->entries;
    bool keep_first = entries[0].hash != entry.hash && entries[0].age == table->age &&
                      entries[0].depth > entry.depth;
    entry.age = table->age;
    entries[keep_first] = entry;
}
