/* The solver's transposition table: for each position, which goals its mover reaches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum goal {
    GOAL_DRAW, /* or better */
    GOAL_WIN
};

enum {
    BUCKET_ENTRIES = 4,
    FACT_BITS = 4,
    FACTS = (1 << FACT_BITS) - 1,
    ENTRY_DATA = (1 << (FACT_BITS + 6)) - 1, /* the facts, and above them the work's logarithm */
};

/* An entry is a key's check bits, and ENTRY_DATA. */
struct solver_bucket {
    uint64_t entries[BUCKET_ENTRIES];
};

struct solver_table {
    void *memory;
    struct solver_bucket *buckets;
    uint64_t bucket_count;
};

/* The bucket and the 54 check bits come from different halves of a 128-bit hash. */
struct solver_key {
    struct solver_bucket *bucket;
    uint64_t check;
};

void solver_table_init(struct solver_table *table, int size_mb);
void solver_table_finish(struct solver_table *table);
void solver_table_clear(struct solver_table *table);

static inline unsigned solver_fact(enum goal goal, bool reached)
{
    return 1U << (2 * goal + reached);
}

static inline struct solver_key solver_table_key(const struct solver_table *table, uint64_t taken,
                                                 uint64_t own, uint64_t other)
{
    uint64_t left = own * 0x9e3779b97f4a7c15U + taken;
    uint64_t right = other * 0xbf58476d1ce4e5b9U + taken;
    left ^= left >> 32 ^ 0x94d049bb133111ebU;
    right ^= right >> 29 ^ 0xd6e8feb86659fd93U;
    uint64_t check = left * 0xff51afd7ed558ccdU + right * 0xc4ceb9fe1a85ec53U;
    uint64_t place = left * right >> 32;
    return (struct solver_key){&table->buckets[place * table->bucket_count >> 32],
                               check & ~(uint64_t)ENTRY_DATA};
}

/* What is known of a position, as bits from solver_fact. */
static inline unsigned solver_table_recall(struct solver_key key)
{
    uint64_t data = 0;
#pragma GCC unroll 4
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t entry = key.bucket->entries[i] ^ key.check;
        data |= entry <= ENTRY_DATA ? entry : 0;
    }
    return data & FACTS;
}

/* Adds to the position's entry, or else replaces the one that took the least work. */
static inline void solver_table_remember(struct solver_key key, enum goal goal, bool reached,
                                         uint64_t work)
{
    /* Reaching a win implies reaching a draw, and missing a draw implies missing a win. */
    uint64_t facts =
        solver_fact(goal, reached) | solver_fact(reached ? GOAL_DRAW : GOAL_WIN, reached);
    uint64_t data = (uint64_t)(63 - __builtin_clzll(work | 1)) << FACT_BITS;
    uint64_t *target = key.bucket->entries;
#pragma GCC unroll 4
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t *entry = &key.bucket->entries[i];
        uint64_t old = *entry ^ key.check;
        if (old <= ENTRY_DATA) {
            *entry = key.check | (old > data ? old : data) | (old & FACTS) | facts;
            return;
        }
        target = (*entry & ENTRY_DATA) < (*target & ENTRY_DATA) ? entry : target;
    }
    *target = key.check | data | facts;
}
