/* Seeded games of Ultimate, for tests that want many positions. */
#pragma once

#include "positions.h"

/* A game in progress, after `plies` random moves. */
static inline struct position random_ultimate(struct rng *rng, int plies)
{
    struct position position = position_after("ultimate", "");
    while (position.moves.count < plies) {
        cell_t cell = ultimate_cell_of(ultimate_random_move(&position.state.ultimate, rng));
        assert_int_equal(position_play(&position, cell), OK);
        if (position.outcome.ending != ENDING_NONE)
            position_rewind(&position, 0);
    }
    return position;
}
