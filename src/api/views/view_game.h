/* Games and players as JSON. The caller owns what these return, and cannot add to it. */
#pragma once

#include <cjson/cJSON.h>

#include "game/game.h"

/* Null for nobody. */
cJSON *view_player(const struct player *player);

/* A clock's settings, as a request gives them. */
cJSON *view_time_control(const struct time_control *clock);

cJSON *view_game(const struct game *game, const char *origin);

/* Each takes an object, whose members follow the usual ones. The player must be somebody. */
cJSON *view_player_with(const struct player *player, cJSON *more);
cJSON *view_game_with(const struct game *game, const char *origin, cJSON *more);

/* An array. */
cJSON *view_games(const struct game *games, size_t count, const char *origin);
