/* Modes, positions and cells from their names. A wrong one fails the test. */
#pragma once

#include "rules/position.h"
#include "unit.h"

static inline struct mode mode_named(const char *name)
{
    struct mode mode = {0};
    if (mode_parse(name, &mode) != OK)
        fail_msg("%s", error_detail());
    return mode;
}

/* X moves first. */
static inline struct position position_after(const char *mode, const char *moves)
{
    struct position position;
    if (position_read(&position, mode_named(mode), MARK_X, moves) != OK)
        fail_msg("%s", error_detail());
    return position;
}

static inline cell_t cell_named(const struct position *position, const char *name)
{
    cell_t cell = NO_CELL;
    if (position_parse_move(position, name, &cell) != OK)
        fail_msg("%s", error_detail());
    return cell;
}

/* Every mode with a short name, then every sized family on each awkward board. False after that. */
static inline bool sample_mode(int index, struct mode *mode)
{
    static const uint8_t sizes[][3] = {{3, 20, 11}, {20, 3, 4}, {20, 20, 3}, {4, 3, 4}, {8, 7, 5}};
    int featured = 0;
    while (mode_featured(featured, mode))
        if (featured++ == index)
            return true;
    index -= featured;
    int family = -1;
    for (int i = 0; mode_featured(i, mode); i++) {
        if (!mode_is_sized(*mode) || mode->family == family)
            continue;
        family = mode->family;
        if (index < (int)COUNT_OF(sizes)) {
            *mode =
                (struct mode){mode->family, sizes[index][0], sizes[index][1], 1, sizes[index][2]};
            return true;
        }
        index -= (int)COUNT_OF(sizes);
    }
    return false;
}

/* Plays at random up to `ply`, and takes back whatever ends the game on the way. */
static inline void prolong(struct position *position, int ply, struct rng *rng)
{
    const int start = position->moves.count;
    while (position->moves.count < ply) {
        position_play_random(position, rng);
        if (position->outcome.ending == ENDING_NONE)
            continue;
        int kept = position->moves.count - 1 - (int)rng_below(rng, 3);
        position_rewind(position, MAX(start, kept));
    }
}
