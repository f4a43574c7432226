/* The statements that rename and delete a player. Each needs the player's row to be locked. */
#pragma once

#include "game/player.h"
#include "store/db/db.h"

/* Updates `player`. Fails with ERR_NAME_TAKEN. */
enum error accounts_rename(struct db *db, struct player *player, const struct name *name);

/* Frees the name, ends the tokens and forgets the password. Updates `player`. */
enum error accounts_delete(struct db *db, struct player *player);
