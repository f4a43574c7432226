/* Names what a solution turns on, from its moves and the rules alone. */
#pragma once

#include "puzzle/puzzle.h"

/* `solution` leads from `start` to the win. THEME_NONE if no theme fits. */
enum theme themes_find(const struct position *start, const struct cells *solution);
