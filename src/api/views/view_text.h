/* Games and positions as text for a terminal. */
#pragma once

#include "base/buffer.h"
#include "game/game.h"

void view_position_text(const struct position *position, struct buffer *text);
void view_game_text(const struct game *game, const char *origin, struct buffer *text);

/* One sentence on how the game stands, such as "X (Ada) wins on time." */
void view_game_status(const struct game *game, struct buffer *text);
