/*
 * Ends the open games of a held player who is being deleted or banned. They are resigned: the
 * newest at once, and any others when the sweeper finds them.
 */
#pragma once

#include "service/unit/unit.h"

/* Holds the games and makes them due. It is the last step that may block. */
enum error departure_prepare(struct unit *unit, const struct player *player, bool erase_labels);

/* Call it once the player is marked as deleted or banned. */
enum error departure_end_games(struct unit *unit, const struct player *player);
