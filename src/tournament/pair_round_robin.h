/*
 * The rounds of a round robin, by the circle method. While everyone plays, nobody's counts of first
 * and second moves differ by more than one, after any round.
 */
#pragma once

#include "tournament/lineup.h"

/*
 * Pairs a round, counted from 1. An entrant whose opponent is not `present` gets a bye. In an odd
 * field one entrant is idle, and is in no pair.
 */
struct pairs pair_round_robin(const struct tournament *tournament, const struct score *scores,
                              const bool *present, int round, struct arena *memory);
