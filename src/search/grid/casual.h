/*
 * The lowest levels, which play as beginners do. They look at the board as it is, never ahead.
 * They err by overlooking lines, diagonals most of all, and never by playing a random cell.
 */
#pragma once

#include "search/grid/field.h"

enum {
    CASUAL_LEVELS = 3
};

cell_t casual_choose(const struct field *field, int level, uint64_t seed);
