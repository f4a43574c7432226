/*
 * Players who have left a game. A player is away from when their last socket on it closes until
 * they come back or act. So one who never had a socket there is never away.
 */
#pragma once

#include "game/game.h"

enum {
    NO_CLAIM = -1
};

/* Whether anybody is waiting for this game's players: in play, or in the lobby with a fast clock.
 */
bool absence_matters(const struct game *game);

bool absence_is_away(const struct game *game, enum mark side);
bool absence_has_any(const struct game *game);

/* Marks a side as away or as there, and returns whether that is a change. */
bool absence_set(struct game *game, enum mark side, bool away);

/* The time until the other side may claim the game from `side`: 0 if it may now, or NO_CLAIM. */
int64_t absence_claim_in_ms(const struct game *game, enum mark side);

/* Ends the game as a win on time for `side`. Fails with ERR_NOT_ALLOWED if that is too early. */
enum error absence_claim(struct game *game, enum mark side);
