#include "net/address/rate_limit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/secrets/secret.h"
#include "net/address/address.h"

enum {
    SETS = 4096,
    BUCKETS_PER_SET = 4
};

/* It counts what is spent, so a zeroed bucket is a full one. */
struct bucket {
    uint64_t key;
    double spent;
    int64_t at_ms;
};

struct rate_limit {
    struct rate rate;
    char salt[TOKEN_SIZE]; /* so that nobody can choose keys that crowd out another */
    struct bucket sets[SETS][BUCKETS_PER_SET];
};

struct rate_limit *rate_limit_create(struct rate rate)
{
    struct rate_limit *limit = memory_alloc(sizeof *limit);
    limit->rate = rate;
    secret_text(limit->salt, sizeof limit->salt);
    return limit;
}

void rate_limit_destroy(struct rate_limit *limit)
{
    free(limit);
}

static uint64_t hash_key(const struct rate_limit *limit, const char *key)
{
    char subscriber[ADDRESS_TEXT_SIZE];
    struct address address;
    if (address_parse(key, &address)) {
        address = address_of_subscriber(address);
        address_format(&address, subscriber);
        key = subscriber;
    }

    struct buffer salted = {0};
    buffer_printf(&salted, "%s%s", limit->salt, key);
    struct token_hash digest = secret_hash(salted.data);
    buffer_finish(&salted);

    uint64_t hash;
    memcpy(&hash, digest.bytes, sizeof hash);
    return hash;
}

static void refill(struct bucket *bucket, struct rate rate, int64_t now_ms)
{
    double earned = (double)MAX(now_ms - bucket->at_ms, 0) * rate.per_second / SECOND_MS;
    bucket->spent = MAX(bucket->spent - earned, 0);
    bucket->at_ms = now_ms;
}

/* A new key takes the place of the one that has spent least, so heavy users stay known. */
static struct bucket *find_bucket(struct rate_limit *limit, uint64_t key, int64_t now_ms)
{
    struct bucket *set = limit->sets[key % SETS];
    struct bucket *lightest = set;
    for (struct bucket *bucket = set; bucket < set + BUCKETS_PER_SET; bucket++) {
        refill(bucket, limit->rate, now_ms);
        if (bucket->key == key)
            return bucket;
        if (bucket->spent < lightest->spent)
            lightest = bucket;
    }
    *lightest = (struct bucket){.key = key, .at_ms = now_ms};
    return lightest;
}

int rate_limit_spend(struct rate_limit *limit, const char *key, double cost, int64_t now_ms)
{
    struct bucket *bucket = find_bucket(limit, hash_key(limit, key), now_ms);
    double lacking = bucket->spent + cost - limit->rate.burst;
    if (lacking > 0)
        return (int)ceil(lacking / limit->rate.per_second);
    bucket->spent += cost;
    return 0;
}

void rate_limit_refund(struct rate_limit *limit, const char *key, double cost, int64_t now_ms)
{
    struct bucket *bucket = find_bucket(limit, hash_key(limit, key), now_ms);
    bucket->spent = MAX(bucket->spent - cost, 0);
}
