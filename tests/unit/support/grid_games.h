/* Positions for the tests of the grid engine. */
#pragma once

#include "unit.h"

#include "base/rng.h"
#include "rules/position.h"

static inline struct position position_of(const char *mode_text, const char *moves)
{
    struct mode mode;
    struct position position;
    assert_int_equal(mode_parse(mode_text, &mode), OK);
    assert_int_equal(position_read(&position, mode, MARK_X, moves), OK);
    return position;
}

static inline struct position position_after(const struct position *position, cell_t move)
{
    struct position next = *position;
    assert_int_equal(position_play(&next, move), OK);
    return next;
}

static inline bool is_over(const struct position *position)
{
    return position->outcome.ending != ENDING_NONE;
}

static inline cell_t random_move(const struct position *position, struct rng *rng)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    return legal.at[rng_below(rng, (uint32_t)legal.count)];
}
