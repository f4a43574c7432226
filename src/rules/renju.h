/* Renju's fouls. The same function checks a player's move and the search's. */
#pragma once

#include "rules/grid.h"

enum {
    RENJU_SIDE = 15,
    RENJU_CELLS = RENJU_SIDE * RENJU_SIDE,
};

/* The foul that the first mover, whose mark is `first`, would commit on an empty cell. */
enum foul renju_foul(const struct grid *grid, cell_t cell, enum mark first);
