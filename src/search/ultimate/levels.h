/* How the bots choose a move when they are not playing their best. */
#pragma once

#include "search/ultimate/alphabeta.h"

/* Whether the top level would rather vary its game here than search for the one best move. */
bool levels_is_opening(const struct ultimate *game);

/* It clears `search` first, so that a weak level cannot use a stronger one's results. */
ultimate_move_t levels_choose(struct alphabeta *search, const struct ultimate *game, int level,
                              uint64_t seed, const struct search_limits *limits);
