/* Draws, takebacks and rematches. Each function sets `changed` if it changes the game. */
#pragma once

#include "game/game.h"

/* Offers, or accepts the other side's offer. A rematch that is agreed gets the id `new_id`. */
enum error offers_make(struct game *game, enum mark side, enum offer offer, const char *new_id,
                       bool *changed);

/* Declines or withdraws. */
enum error offers_drop(struct game *game, enum mark side, enum offer offer, bool *changed);

/* Fails with ERR_NO_OFFER unless that side's offer stands. */
enum error offers_check_made(const struct game *game, enum mark side, enum offer offer);

/* A move declines the other side's offers and withdraws its own, but may offer a draw itself. */
void offers_follow_move(struct game *game, enum mark mover, bool offers_draw);
