/*
 * What a change to a held player does in the tournaments that they have entered or organise. The
 * number of statements does not grow with the number of tournaments.
 */
#pragma once

#include "service/unit/unit.h"

/* Holds those tournaments and the player's games in them. It may block, and changes nothing. */
enum error player_entries_hold(struct unit *unit, int64_t player_id);

/* Puts a name in place of theirs in those tournaments and games. They cannot change it back. */
enum error player_entries_rename(struct unit *unit, int64_t player_id, const struct name *name);

/*
 * A deleted player leaves the tournaments that have not finished, and a banned one is removed from
 * them. Either loses their name in all. What they organise ends, unless it is running.
 */
enum error player_entries_withdraw(struct unit *unit, const struct player *player);
