/*
 * The solver's move ordering. A trait of a move is a set of cells, and the move's rank is the
 * weighted sum of their sizes. "Own" is the side that makes the move. A cell is timely for the side
 * that gets it if the board fills up by following, and a pair is a line with two marks and no
 * block.
 */
#pragma once

#include "search/gravity/stacks.h"

enum trait {
    TRAIT_THREATS,
    TRAIT_ANY_TIMELY_THREAT,
    TRAIT_CLEAR_THREATS,
    TRAIT_CLEAR_TIMELY_THREATS,
    TRAIT_STACKED_THREATS,
    TRAIT_FORCES,
    TRAIT_SPENDS_THREAT,
    TRAIT_SAFE_REPLIES,
    TRAIT_LEAKS,
    TRAIT_UPPER_CELL,
    TRAIT_OWN_PAIRS,
    TRAIT_OWN_TIMELY_PAIRS,
    TRAIT_OWN_CROSSINGS,
    TRAIT_OWN_PAIRS_BY_THREATS,
    TRAIT_OWN_UPRIGHT_PAIRS,
    TRAIT_OTHER_PAIRS,
    TRAIT_OTHER_TIMELY_PAIRS,
    TRAIT_OTHER_PLAYABLE_PAIRS,
    TRAIT_OTHER_UPRIGHT_PAIRS,
    TRAIT_OTHER_LIVE_MARKS,
    TRAIT_OTHER_ROOM,
    TRAIT_OTHER_TIMELY_ROOM,
    TRAIT_COUNT
};

enum {
    OFF_CENTRE_WEIGHT = 2 /* taken from the rank for each column from the centre */
};

/*
 * Fitted to positions from searches of random 7x6 openings, so that the move with the smallest
 * proof comes first. They change only the speed, and which of the best moves is found. The columns
 * are for an even count of empty cells and then an odd one, each for a draw and then a win.
 */
static const int8_t trait_weights[TRAIT_COUNT][4] = {
    [TRAIT_THREATS] = {19, 24, 37, 43},
    [TRAIT_ANY_TIMELY_THREAT] = {47, 37, 6, 49},
    [TRAIT_CLEAR_THREATS] = {41, 22, 12, 15},
    [TRAIT_CLEAR_TIMELY_THREATS] = {4, -6, -8, -7},
    [TRAIT_STACKED_THREATS] = {28, 69, 42, 60},
    [TRAIT_FORCES] = {47, 14, 31, 10},
    [TRAIT_SPENDS_THREAT] = {-48, -49, -73, -55},
    [TRAIT_SAFE_REPLIES] = {-16, -15, -16, -16},
    [TRAIT_LEAKS] = {9, 5, 0, 30},
    [TRAIT_UPPER_CELL] = {-9, -8, 13, 17},
    [TRAIT_OWN_PAIRS] = {8, 6, 9, 4},
    [TRAIT_OWN_TIMELY_PAIRS] = {15, 8, 5, 18},
    [TRAIT_OWN_CROSSINGS] = {11, 15, 7, 10},
    [TRAIT_OWN_PAIRS_BY_THREATS] = {9, 28, 4, 22},
    [TRAIT_OWN_UPRIGHT_PAIRS] = {18, 29, 26, 18},
    [TRAIT_OTHER_PAIRS] = {-9, -8, 11, 15},
    [TRAIT_OTHER_TIMELY_PAIRS] = {-8, 6, -27, -19},
    [TRAIT_OTHER_PLAYABLE_PAIRS] = {-11, -21, -35, -23},
    [TRAIT_OTHER_UPRIGHT_PAIRS] = {-6, -17, -15, -17},
    [TRAIT_OTHER_LIVE_MARKS] = {-2, -3, -6, 1},
    [TRAIT_OTHER_ROOM] = {-4, -4, -4, -8},
    [TRAIT_OTHER_TIMELY_ROOM] = {-2, 0, -13, -6},
};

/* The empty cells of one side's lines that are not upright. */
struct prospects {
    uint64_t room;      /* of any line that is not blocked */
    uint64_t pairs;     /* of pairs */
    uint64_t crossings; /* of pairs in two directions */
};

FOLDED struct prospects prospects_of(struct board_shape shape, uint64_t marks, uint64_t empty)
{
    struct prospects found = {0};
#pragma GCC unroll 3
    for (int turn = 0; turn < 3; turn++) {
        int step = shape.height + turn;
        uint64_t starts = stacks_line_starts(marks | empty, step, shape.connect);
        uint64_t rest = marks;
        uint64_t one = 0;
        uint64_t two = 0;
#pragma GCC unroll 4
        for (int count = 0; count < shape.connect; count++, rest >>= step) {
            two |= one & rest;
            one |= rest;
        }
        uint64_t pairs = stacks_line_cells(starts & two, step, shape.connect) & empty;
        found.room |= stacks_line_cells(starts, step, shape.connect) & empty;
        found.crossings |= found.pairs & pairs;
        found.pairs |= pairs;
    }
    return found;
}

/* The traits of the move that led to `child`, but for those that the caller has already. */
FOLDED void traits_of(struct board_shape shape, struct stacks child, uint64_t move, int lane,
                      uint64_t traits[static TRAIT_COUNT][MAX_LANES])
{
    uint64_t own = child.own ^ child.taken;
    uint64_t empty = shape.cells & ~child.taken;
    uint64_t playable = stacks_playable(shape, child);
    uint64_t timely = shape.uppers ^ -(uint64_t)(child.empty & 1);
    uint64_t threats = child.dangers & ~(child.threats << 1);
    uint64_t timely_threats = threats & timely & ~playable;
    /* Play in a column is likely to end at a timely threat. */
    uint64_t clear = ~playable & stacks_below(shape, child.threats & ~timely & ~playable);
    uint64_t clear_for_other = stacks_below(shape, child.dangers & timely & ~playable);
    struct prospects ours = prospects_of(shape, own, empty & ~child.dangers);
    struct prospects theirs = prospects_of(shape, child.own, empty & ~child.threats);

    traits[TRAIT_THREATS][lane] = threats & ~playable;
    traits[TRAIT_ANY_TIMELY_THREAT][lane] = timely_threats & -timely_threats;
    traits[TRAIT_CLEAR_THREATS][lane] = child.dangers & clear;
    traits[TRAIT_CLEAR_TIMELY_THREATS][lane] = child.dangers & clear & timely;
    traits[TRAIT_STACKED_THREATS][lane] = threats & child.dangers >> 1;
    traits[TRAIT_FORCES][lane] = child.dangers & playable;
    traits[TRAIT_SPENDS_THREAT][lane] = child.dangers & move << 1;
    traits[TRAIT_UPPER_CELL][lane] = move & shape.uppers;
    traits[TRAIT_OWN_PAIRS][lane] = ours.pairs;
    traits[TRAIT_OWN_TIMELY_PAIRS][lane] = ours.pairs & timely;
    traits[TRAIT_OWN_CROSSINGS][lane] = ours.crossings;
    traits[TRAIT_OWN_PAIRS_BY_THREATS][lane] =
        ours.pairs & (child.dangers << 1 | child.dangers >> 1);
    traits[TRAIT_OWN_UPRIGHT_PAIRS][lane] = own << 1 & own << 2 & playable & empty >> 1;
    traits[TRAIT_OTHER_PAIRS][lane] = theirs.pairs;
    traits[TRAIT_OTHER_TIMELY_PAIRS][lane] = theirs.pairs & ~timely;
    traits[TRAIT_OTHER_PLAYABLE_PAIRS][lane] = theirs.pairs & playable;
    traits[TRAIT_OTHER_UPRIGHT_PAIRS][lane] =
        child.own << 1 & child.own << 2 & playable & empty >> 1;
    traits[TRAIT_OTHER_ROOM][lane] = theirs.room;
    traits[TRAIT_OTHER_TIMELY_ROOM][lane] =
        empty & stacks_lines(shape, child.own | (empty & ~timely & clear_for_other));
}
