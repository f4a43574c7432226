/* Writes what finished games do to ratings and to the leaderboard. leaderboard.h reads it. */
#pragma once

#include "game/game.h"
#include "store/db/db.h"

/*
 * Counts rated games that have just finished, in order, and fills in their `ratings`. Call it once,
 * in the transaction that stores them and holds their players. It waits for one round trip, and
 * defers its writes. With `limits_newcomers`, one that standing_admit refuses is only marked so.
 */
enum error standings_record(struct db *db, struct game *const *games, size_t count,
                            bool limits_newcomers);

/* Moves players who have been away for long down among the provisional ones, a thousand a call. */
enum error standings_age(struct db *db);

/* Erases a held player's standings, unless an open game has yet to be rated against them. */
enum error standings_forget(struct db *db, int64_t player_id);
