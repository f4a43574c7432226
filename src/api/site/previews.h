/* The title and description of a game's page, which a chat app shows for its link. */
#pragma once

#include "api/site/site_template.h"
#include "game/game.h"

/* The texts are kept in the arena. */
struct site_values preview_game(const struct catalogue *catalogue, struct arena *arena,
                                const struct game *game);
