/* The lobby: the games that wait for anyone. */
#pragma once

#include "store/games/games.h"

/*
 * Up to 100 seeks, the oldest first, and at most 10 of one host. If there are more, people's come
 * before bots', and every host's first seek before any host's second.
 */
enum error lobby_read(struct db *db, struct arena *arena, struct games *seeks);
