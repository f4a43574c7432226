/*
 * Learns during a search by how much the network misjudges kinds of position, and corrects it. A
 * position is of two kinds: by who holds which boards, and by the marks in the board to be played.
 */
#pragma once

#include <stdlib.h>

#include "base/macros.h"
#include "rules/ultimate.h"

enum {
    CORRECTION_BITS = 14,
    CORRECTION_LIMIT = 2048, /* no entry goes beyond it */
    CORRECTION_PER_SCORE = 21,
    CORRECTION_MAX_ERROR = 200, /* a larger one is a tactic, which says little about the kind */
    CORRECTION_FULL_WEIGHT = 4, /* the depth, in moves, at which an error counts in full */
};

/* A zeroed one corrects nothing. */
struct correction {
    int16_t by_boards[1 << CORRECTION_BITS];
    int16_t by_target[1 << CORRECTION_BITS];
};

static inline unsigned correction_slot(unsigned kind)
{
    return kind * 0x9e3779b1U >> (32 - CORRECTION_BITS);
}

static inline unsigned correction_boards_slot(const struct ultimate *game)
{
    return correction_slot(game->won[MARK_X] | game->won[MARK_O] << 9 | game->turn << 18 |
                           game->closed << 19);
}

static inline unsigned correction_target_slot(const struct ultimate *game)
{
    unsigned board = game->target;
    unsigned marks =
        board == ULTIMATE_ANY ? 0 : game->marks[MARK_X][board] | game->marks[MARK_O][board] << 9;
    return correction_slot(marks | game->turn << 18 | board << 19);
}

/* What to add to the mover's score. */
static inline int correction_of(const struct correction *correction, const struct ultimate *game)
{
    return (correction->by_boards[correction_boards_slot(game)] +
            correction->by_target[correction_target_slot(game)]) /
           CORRECTION_PER_SCORE;
}

static inline void correction_nudge(int16_t *entry, int step)
{
    *entry = (int16_t)(*entry + step - *entry * abs(step) / CORRECTION_LIMIT);
}

/* A search `depth` moves deep scored the game `error` above its corrected score. */
static inline void correction_learn(struct correction *correction, const struct ultimate *game,
                                    int error, int depth)
{
    int step = MIN(MAX(error, -CORRECTION_MAX_ERROR), CORRECTION_MAX_ERROR) *
               MIN(depth, 2 * CORRECTION_FULL_WEIGHT) / CORRECTION_FULL_WEIGHT;
    correction_nudge(&correction->by_boards[correction_boards_slot(game)], step);
    correction_nudge(&correction->by_target[correction_target_slot(game)], step);
}

/* Between searches, so that what was learned in other games dies away. */
static inline void correction_fade(struct correction *correction)
{
    for (int i = 0; i < 1 << CORRECTION_BITS; i++) {
        correction->by_boards[i] =
            (int16_t)(correction->by_boards[i] - correction->by_boards[i] / 4);
        correction->by_target[i] =
            (int16_t)(correction->by_target[i] - correction->by_target[i] / 4);
    }
}
