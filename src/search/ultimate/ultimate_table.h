/* The transposition table: what the search has learned about positions that it may meet again. */
#pragma once

#include <stddef.h>

#include "rules/ultimate.h"
#include "search/shared_slot.h"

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

_Static_assert(sizeof(struct entry) == sizeof(struct shared_slot), "an entry must fill a slot");

/* The first keeps the deepest result of this search, and the second the latest. */
struct bucket {
    struct shared_slot slots[2];
};

/* A copy shares the buckets, and another thread may use it. */
struct table {
    struct bucket *buckets;
    uint64_t mask;
    uint8_t age;
};

static inline struct bucket *table_bucket(const struct table *table, uint64_t hash)
{
    return &table->buckets[hash & table->mask];
}

/* Returns false when there is none. */
static inline bool table_find(const struct table *table, uint64_t hash, struct entry *entry)
{
    const struct shared_slot *slots = table_bucket(table, hash)->slots;
    shared_slot_read(&slots[0], entry);
    if (entry->hash != hash)
        shared_slot_read(&slots[1], entry);
    return entry->hash == hash && entry->bound;
}

static inline void table_store(struct table *table, struct entry entry)
{
    struct shared_slot *slots = table_bucket(table, entry.hash)->slots;
    struct entry first;
    shared_slot_read(&slots[0], &first);
    bool keep_first =
        first.hash != entry.hash && first.age == table->age && first.depth > entry.depth;
    entry.age = table->age;
    shared_slot_write(&slots[keep_first], &entry);
}
