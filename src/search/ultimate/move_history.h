/*
 * Which moves have lately ended a search, and which were tried in vain. A move is known by the
 * marks in its board and in the one that it sends to, so a tactic is recognised wherever it comes
 * up.
 */
#pragma once

#include <stdlib.h>

#include "base/macros.h"
#include "rules/ultimate.h"

enum {
    MOVE_HISTORY_BITS = 14,
    MOVE_HISTORY_LIMIT = 8192, /* no entry goes beyond it */
};

/* A zeroed one favours no move. */
struct move_history {
    int16_t entries[1 << MOVE_HISTORY_BITS];
};

static inline int16_t *move_history_entry(struct move_history *history, const struct ultimate *game,
                                          ultimate_move_t move)
{
    uint64_t key = (uint64_t)move << 1 | game->turn;
    for (unsigned side = MARK_X; side <= MARK_O; side++) {
        key = key << 9 | game->marks[side][ultimate_board_of(move)];
        key = key << 9 | game->marks[side][ultimate_square_of(move)];
    }
    return &history->entries[key * 0x9e3779b97f4a7c15U >> (64 - MOVE_HISTORY_BITS)];
}

static inline void move_history_nudge(int16_t *entry, int step)
{
    *entry = (int16_t)(*entry + step - *entry * abs(step) / MOVE_HISTORY_LIMIT);
}
