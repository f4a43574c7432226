/* The transposition table: what the search has learnt about positions, by their whole keys. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"
#include "rules/board.h"
#include "search/shared_slot.h"

enum {
    TABLE_MB = 16,
    BUCKET_ENTRIES = 4, /* a cache line */
    DEPTH_PER_AGE = 32, /* each later search makes an entry count as this much less deep */
};

enum bound {
    BOUND_UPPER = 1,
    BOUND_LOWER = 2,
    BOUND_EXACT = BOUND_UPPER | BOUND_LOWER
};

struct entry {
    uint64_t key;
    int16_t score;
    int16_t depth;
    cell_t move;
    uint8_t bound;
    uint8_t age;
};

_Static_assert(sizeof(struct entry) == sizeof(struct shared_slot), "an entry must fill a slot");

/* A copy shares the slots, and another thread may use it. */
struct table {
    struct shared_slot *slots;
    size_t buckets; /* a power of two */
    uint8_t age;
};

/* Makes a zeroed table usable, or changes a table's size and empties it. 0 is the full size. */
static inline void table_resize(struct table *table, int most_mb)
{
    size_t mb = TABLE_MB;
    while (most_mb > 0 && mb > (size_t)most_mb)
        mb /= 2;
    size_t buckets = (mb << 20) / sizeof(struct entry[BUCKET_ENTRIES]);
    if (buckets == table->buckets)
        return;
    free(table->slots);
    table->slots = memory_alloc((buckets + 1) * sizeof(struct entry[BUCKET_ENTRIES]));
    table->buckets = buckets;
}

/* Buckets start on cache lines. An aligned allocation would have to be zeroed, which is slow. */
static inline size_t table_bucket(const struct table *table, uint64_t key)
{
    size_t skew = -(uintptr_t)table->slots / sizeof(struct entry) % BUCKET_ENTRIES;
    return skew + (key & (table->buckets - 1)) * BUCKET_ENTRIES;
}

static inline void table_prefetch(const struct table *table, uint64_t key)
{
    __builtin_prefetch(&table->slots[table_bucket(table, key)]);
}

/* For an unknown position, it returns an entry with no bound and no move. */
static inline struct entry table_find(const struct table *table, uint64_t key)
{
    const struct shared_slot *bucket = &table->slots[table_bucket(table, key)];
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        struct entry entry;
        shared_slot_read(&bucket[i], &entry);
        if (entry.key == key)
            return entry;
    }
    return (struct entry){.move = NO_CELL};
}

/* The entry that is worth least is the one to replace. */
static inline int table_worth(const struct table *table, const struct entry *entry)
{
    if (entry->bound == 0)
        return INT16_MIN;
    return entry->depth - DEPTH_PER_AGE * (uint8_t)(table->age - entry->age);
}

static inline void table_store(struct table *table, struct entry entry)
{
    struct shared_slot *bucket = &table->slots[table_bucket(table, entry.key)];
    int weakest = 0;
    int least_worth = INT_MAX;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        struct entry old;
        shared_slot_read(&bucket[i], &old);
        if (old.key == entry.key) {
            entry.move = entry.move == NO_CELL ? old.move : entry.move;
            weakest = i;
            break;
        }
        if (table_worth(table, &old) < least_worth) {
            least_worth = table_worth(table, &old);
            weakest = i;
        }
    }
    entry.age = table->age;
    shared_slot_write(&bucket[weakest], &entry);
}
