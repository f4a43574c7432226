/*
 * The lowest levels, which play as beginners do. They look at the board as it is, never ahead.
 * Their mistakes are lines that they overlook, diagonals most of all, and never a move out of
 * nowhere.
 */
#pragma once

#include "search/grid/field.h"

enum {
    CASUAL_LEVELS = 3
};

cell_t casual_choose(const struct field *field, int level, uint64_t seed);
