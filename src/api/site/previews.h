/* The title and description of a game's or a puzzle's page, which a chat app shows for its link. */
#pragma once

#include "api/site/site_template.h"
#include "game/game.h"
#include "puzzle/puzzle.h"

/* The texts are kept in the arena. */
struct site_values preview_game(const struct catalogue *catalogue, struct arena *arena,
                                const struct game *game);

/* With NULL, it speaks of puzzles in general. */
struct site_values preview_puzzle(const struct catalogue *catalogue, struct arena *arena,
                                  const struct puzzle *puzzle);
