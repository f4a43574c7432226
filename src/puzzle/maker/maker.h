/* Finds puzzles in games between the bot levels. A seed always gives the same ones. */
#pragma once

#include "puzzle/puzzle.h"

enum {
    MAKER_LENGTHS = 8 /* wins in 1 to 7 moves, and in 8 or more: each has a share of the puzzles */
};

struct maker;

/* It looks for `count` puzzles, in a mode that the prover knows. */
struct maker *maker_create(struct mode mode, int count, uint64_t seed);
void maker_destroy(struct maker *maker);

/* Whether every length has its share. */
bool maker_is_done(const struct maker *maker);

/* How many puzzles it has that take so many moves, from 1 to MAKER_LENGTHS. */
int maker_count(const struct maker *maker, int moves);

/* Plays one game, and returns its puzzle or NULL. That lasts until the next call. */
const struct puzzle *maker_play(struct maker *maker);
