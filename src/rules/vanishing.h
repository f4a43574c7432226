/* The parts of vanishing's rules that its solver shares. */
#pragma once

#include "rules/board.h"

enum {
    VANISHING_MARKS = 6,   /* on the board at once: the last six moves */
    VANISHING_REPEATS = 3, /* the occurrence of a position that draws */
    VANISHING_PLIES = 200, /* the ply that draws */
};

/* How often the position after `ply` moves has occurred by then. 0 until all six marks are down. */
int vanishing_occurrences(const struct cells *moves, int ply);
