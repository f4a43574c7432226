/* Draws, takebacks and rematches. Each function sets `changed` if it changes the game. */
#pragma once

#include "game/game.h"

/* Offers, or accepts the other side's offer. A rematch that is agreed gets the id `new_id`. */
enum error offers_make(struct game *game, enum mark side, enum offer offer, const char *new_id,
                       bool *changed);

/* Declines or withdraws. */
enum error offers_drop(struct game *game, enum offer offer, bool *changed);
