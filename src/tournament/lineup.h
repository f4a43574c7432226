/* The entrants who are about to be paired, and the steps that every system shares. */
#pragma once

#include "base/rng.h"
#include "tournament/scoring.h"

/* Two entrants, X first. O is NO_ENTRANT in a bye. */
struct pair {
    int sides[2];
};

struct pairs {
    struct pair *at;
    int count;
};

/* A "place" is an index into `scores`. */
struct lineup {
    struct score *scores; /* copies, with the most points first and equals in random order */
    int count;
    uint8_t *meetings; /* how many games each two places have had together, up to 255 */
    struct arena *memory;
};

/* What it costs to pair two places, where a < b. If b is `count`, a is the one left over. */
typedef int64_t lineup_cost(const struct lineup *lineup, int a, int b, const void *context);

/* Lines up the entrants for whom `chosen` is true. */
struct lineup lineup_make(const struct tournament *tournament, const struct score *scores,
                          const bool *chosen, struct rng *rng, struct arena *memory);

int lineup_meetings(const struct lineup *lineup, int a, int b);

/* Each place's partner in the cheapest pairing. The partner of one who is left over is `count`. */
int *lineup_match(const struct lineup *lineup, lineup_cost *cost, const void *context);

/* Positive if `a` has the better claim to move first, negative if `b` has, and otherwise 0. */
int lineup_first_move_claim(const struct score *a, const struct score *b);

/* 0 if two players can both have the side that they are due; more, the more one has to give up. */
int lineup_side_clash(const struct score *a, const struct score *b);

/* Gives the first move to the better claim, and draws lots between equal ones. */
struct pair lineup_seat(const struct score *a, const struct score *b, struct rng *rng);
