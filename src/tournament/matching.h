/* Splits an even number of things into pairs, at the lowest total cost. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/*
 * `costs[a * count + b]` is the cost of pairing a with b. It equals the cost of b with a, and is
 * from 0 to 2^58. Returns each one's partner.
 */
int *matching_cheapest(const int64_t *costs, int count, struct arena *memory);
