/*
 * Pairs the players of an arena who are free. Each gets someone near in the standings, and rather
 * someone new. Of an odd number, one of those who played most recently waits.
 */
#pragma once

#include "tournament/lineup.h"

/* Unless `may_repeat`, two players wait rather than have the same opponent twice running. */
struct pairs pair_arena(const struct lineup *lineup, bool may_repeat, struct rng *rng);
