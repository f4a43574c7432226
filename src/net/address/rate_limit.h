/* Token buckets by key, such as an address, in a fixed amount of memory. For one thread. */
#pragma once

#include <stdint.h>

struct rate {
    double burst;
    double per_second;
};

struct rate_limit *rate_limit_create(struct rate rate);
void rate_limit_destroy(struct rate_limit *limit);

/*
 * Spends `cost` and returns 0, or spends nothing and returns the seconds to wait. IPv6 addresses
 * share a bucket with the rest of their /64.
 */
int rate_limit_spend(struct rate_limit *limit, const char *key, double cost, int64_t now_ms);

/* Gives back `cost` of what was spent. No bucket gets fuller than full. */
void rate_limit_refund(struct rate_limit *limit, const char *key, double cost, int64_t now_ms);
