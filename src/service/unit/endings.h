/* What follows the end of a game, in the same transaction. */
#pragma once

#include "service/unit/unit.h"

/* Names the players that endings_hold would hold for a rated result, if the game has one. */
void endings_want(struct unit *unit, const struct game *game);

/* Holds the rows that this game's end will change. */
enum error endings_hold(struct unit *unit, const struct game *game);

/* Records the ends of all the unit's games, before they are written. It may add to the games. */
enum error endings_record(struct unit *unit, struct game *const *games, size_t count);
