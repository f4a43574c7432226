/* Gravity as a line_search sees it, on a board of any size. */
#pragma once

#include "search/lines/line_search.h"

extern const struct line_game gravity_game;
