/* The ratings that a game shows beside its players' names. */
#pragma once

#include "game/game.h"
#include "store/db/db.h"

/* Gives each taken seat its player's present rating in the game's mode. */
enum error seat_ratings_read(struct db *db, struct game *const *games, size_t count);
