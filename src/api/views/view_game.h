/* Games and players as JSON. The caller owns what these return. */
#pragma once

#include <cjson/cJSON.h>

#include "game/game.h"

/* Null for nobody. */
cJSON *view_player(const struct player *player);

/* A clock's settings, as a request gives them. */
cJSON *view_time_control(const struct time_control *clock);

cJSON *view_game(const struct game *game, const char *origin);

/* An array. */
cJSON *view_games(const struct game *games, size_t count, const char *origin);
