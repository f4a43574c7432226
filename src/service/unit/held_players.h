/*
 * The players that a unit holds. Holding one guards their standings, and keeps them from being
 * renamed or deleted by anybody else. A plain move holds none.
 */
#pragma once

#include "service/unit/unit.h"

extern const struct row_kind player_rows;

/* An id of 0 is ignored. */
void unit_want_player(struct unit *unit, int64_t player_id);

/* The player is as they are now, perhaps deleted. `player` may be NULL. */
enum error unit_hold_player(struct unit *unit, int64_t player_id, struct player **player);

/* Holds whoever sits at a game. */
enum error unit_hold_seats(struct unit *unit, const struct game *game);

/*
 * Holds the caller, and brings `command->player` up to date. Fails with ERR_UNAUTHORIZED if they
 * have just been deleted, or ERR_BANNED. It does nothing for a newcomer.
 */
enum error unit_hold_caller(struct unit *unit, struct command *command);

/* Makes the caller's player, if it is a newcomer. Call it once nothing else can refuse or block. */
enum error unit_admit_caller(struct unit *unit, struct command *command);
