#include "base/lru.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/text.h"

struct entry {
    struct entry *next_in_bucket;
    struct list link;
    int64_t used_ms;
    max_align_t value[]; /* followed by the key */
};

struct lru {
    struct lru_limits limits;
    struct list entries; /* the least recently used comes first */
    size_t count;
    struct entry *buckets[];
};

static void *key_of(const struct lru *lru, struct entry *entry)
{
    return (char *)entry->value + lru->limits.value_size;
}

/* Returns the pointer to a key's entry, which is the NULL at a bucket's end if it has none. */
static struct entry **find_place(struct lru *lru, const void *key)
{
    size_t size = lru->limits.key_size;
    struct entry **place = &lru->buckets[text_hash(key, size) % lru->limits.max_count];
    while (*place && memcmp(key_of(lru, *place), key, size) != 0)
        place = &(*place)->next_in_bucket;
    return place;
}

static void *use(struct lru *lru, struct entry *entry)
{
    entry->used_ms = clock_now_ms();
    list_append(&lru->entries, &entry->link);
    return entry->value;
}

static void make_room(struct lru *lru)
{
    int64_t idle_since_ms = clock_now_ms() - lru->limits.max_idle_ms;
    LIST_EACH (link, &lru->entries) {
        struct entry *oldest = CONTAINER_OF(link, struct entry, link);
        if (lru->count < lru->limits.max_count && oldest->used_ms > idle_since_ms)
            return;
        lru_remove(lru, key_of(lru, oldest));
    }
}

struct lru *lru_create(struct lru_limits limits)
{
    struct lru *lru = memory_alloc(sizeof *lru + limits.max_count * sizeof(struct entry *));
    lru->limits = limits;
    list_init(&lru->entries);
    return lru;
}

void lru_destroy(struct lru *lru)
{
    LIST_EACH (link, &lru->entries)
        free(CONTAINER_OF(link, struct entry, link));
    free(lru);
}

void *lru_find(struct lru *lru, const void *key)
{
    struct entry *entry = *find_place(lru, key);
    if (!entry)
        return NULL;
    list_remove(&entry->link);
    return use(lru, entry);
}

void *lru_put(struct lru *lru, const void *key)
{
    void *value = lru_find(lru, key);
    if (value)
        return value;

    make_room(lru);
    struct entry *entry =
        memory_alloc(sizeof *entry + lru->limits.value_size + lru->limits.key_size);
    memcpy(key_of(lru, entry), key, lru->limits.key_size);
    *find_place(lru, key) = entry;
    lru->count++;
    return use(lru, entry);
}

void lru_remove(struct lru *lru, const void *key)
{
    struct entry **place = find_place(lru, key);
    struct entry *entry = *place;
    if (!entry)
        return;
    *place = entry->next_in_bucket;
    list_remove(&entry->link);
    lru->count--;
    free(entry);
}
