/*
 * A bounded table of values of one size, for one thread. When it adds a value, it drops those that
 * have long been idle, and the least recently used one if it is still full.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct lru_limits {
    size_t key_size;
    size_t value_size;
    size_t max_count;
    int64_t max_idle_ms;
};

struct lru *lru_create(struct lru_limits limits);
void lru_destroy(struct lru *lru);

/* A value lasts until the next lru_put or lru_remove. */

/* Returns NULL for a key that it does not have. */
void *lru_find(struct lru *lru, const void *key);

/* Returns a key's value, which is zeroed if it is new. */
void *lru_put(struct lru *lru, const void *key);

void lru_remove(struct lru *lru, const void *key);
