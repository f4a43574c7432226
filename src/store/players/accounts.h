/*
 * Renaming and deleting players. Each is one transaction, which also tells every server of the
 * games that now look different, so it works just as well from outside a server.
 */
#pragma once

#include "game/player.h"
#include "store/db/db.h"

/* Updates `player`. Fails with ERR_NAME_TAKEN, or with ERR_UNAUTHORIZED if they are deleted. */
enum error accounts_rename(struct db *db, struct player *player, const struct name *name);

/*
 * Frees the name, ends the tokens, and forgets the password, the standings and the labels of local
 * games. Open games become due, and whoever checks one next resigns it for the player.
 */
enum error accounts_delete(struct db *db, int64_t player_id);
