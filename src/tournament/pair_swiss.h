/*
 * Pairs a round of a Swiss. Of all the ways to pair the round, it takes the best by these rules,
 * each of which outweighs all those below it:
 *
 *   1. The bye goes to someone who has had the fewest.
 *   2. No two players meet again.
 *   3. Nobody's counts of first and second moves differ by more than two.
 *   4. The bye goes to the lowest score.
 *   5. Opponents' scores are close: the squares of the differences add up to the least.
 *   6. Players get the side that they are due.
 *
 * Where some must meet again, rule 3 comes before the number who do. In a small field, rules 4 to 6
 * give way if they would leave the next round unable to keep both 2 and 3.
 */
#pragma once

#include "tournament/lineup.h"

struct pairs pair_swiss(const struct lineup *lineup, bool is_last_round, struct rng *rng);
