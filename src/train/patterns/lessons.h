/* Turns stored games into what the pattern network sees, with the score and move to learn. */
#pragma once

#include "base/rng.h"
#include "search/grid/patterns/pattern_weights.h"
#include "train/patterns/bouts.h"

/* An empty cell. Sides are counted from the one to move. */
struct lesson_cell {
    uint16_t patterns[DIRECTIONS][2];
    uint16_t combos[2];
    uint8_t offsets[RECENT_MOVES];
};

/* It leaves out the cells with no mark in sight, whose channels are 0, unless they are moves. */
struct grid_lesson {
    float score; /* expected, from 0 to 1, for the side to move */
    int best;    /* among the moves, or -1 */
    int role;
    int mood;
    int move_count; /* the first cells are the moves that a search would rank */
    int cell_count;
    const struct lesson_cell *cells;
};

/* Deals the lessons of some games in a random order, and starts again when all have been dealt. */
struct deck;

/* It borrows the plies, which must be whole games with a lesson among them. */
struct deck *deck_create(const struct ply *plies, size_t count, uint64_t seed);
void deck_destroy(struct deck *deck);

/* Valid until the next call. */
const struct grid_lesson *deck_deal(struct deck *deck);
