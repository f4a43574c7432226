/*
 * Zugzwang. The side that has just moved, the follower, can often answer every move on top of it,
 * and so claim every second cell of each column: Victor Allis's "claimeven".
 */
#pragma once

#include "search/gravity/solver_table.h"
#include "search/gravity/stacks.h"

/* What following achieves. Both are masks, so that the code has no branches. */
struct following {
    uint64_t leaks; /* cells at which the mover might still complete a line */
    uint64_t flaws; /* 0 if following is sure to reach the goal */
};

/* The column of one of `cells`, a low one if there is any, or 0. */
FOLDED uint64_t column_of_one(struct board_shape shape, uint64_t cells)
{
    uint64_t low = cells & shape.bottom * 7;
    cells = low ? low : cells;
    uint64_t top = shape.bottom << (shape.height - 1) & ~stacks_below(shape, cells & -cells);
    return (top << 1) - (top >> (shape.height - 1));
}

/*
 * With an even count of empty cells the follower claims the upper cells. With an odd count it would
 * run out of answers, unless it has a threat on another row: then it claims the other cells of that
 * column, and the mover must in the end play under the threat.
 *
 * A claimed cell that is playable now, a foot, cannot be had by following. There is an even count
 * of them, so the follower answers one with another. Of two feet the mover gets only one, and of
 * more it is taken to get them all.
 */
FOLDED struct following following_judge(struct board_shape shape, struct stacks stacks,
                                        enum goal goal)
{
    uint64_t empty = shape.cells & ~stacks.taken;
    uint64_t playable = stacks_playable(shape, stacks);
    uint64_t if_odd = -(uint64_t)(stacks.empty & 1);
    uint64_t odd_threats = stacks.dangers & ~(shape.uppers | playable | stacks.threats << 1);
    uint64_t switched = column_of_one(shape, odd_threats & if_odd);

    uint64_t claimed = (shape.uppers ^ switched) & empty;
    uint64_t feet = claimed & playable;
    uint64_t answers = claimed & ~playable;
    uint64_t movers =
        stacks.own | (empty & ~claimed & stacks_below(shape, answers & stacks.dangers));

    uint64_t later_feet = feet & (feet - 1);
    uint64_t sure = later_feet & (later_feet - 1) ? movers | feet : movers;
    uint64_t leaks = stacks_completions(shape, sure) & (movers | feet);
    uint64_t wins = stacks_lines(shape, (stacks.own ^ stacks.taken) | answers);
    uint64_t if_win = -(uint64_t)(goal == GOAL_WIN);
    return (struct following){leaks, leaks | (switched ? 0 : if_odd) | (wins ? 0 : if_win)};
}
