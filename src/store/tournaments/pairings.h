/* A tournament's pairings. To change them, hold the tournament's row. */
#pragma once

#include "store/games/games.h"
#include "tournament/tournament.h"

/* Fills in the tournament's pairings. Its entrants must have been read. */
enum error pairings_read(struct db *db, struct arena *arena, struct tournament *tournament);

/* The ids of the latest games, newest first: of one entrant or of NO_ENTRANT in particular. */
enum error pairings_list_games(struct db *db, struct arena *arena, const char *tournament_id,
                               int entrant, bool only_open, int limit, struct ids *ids);

/* The games of the pairings with numbers from `first` to `first + count - 1`, in that order. */
enum error pairings_read_games(struct db *db, struct arena *arena, const char *tournament_id,
                               int first, int count, struct games *games);

/* Adds pairings after the tournament's `pairing_count`. Deferred. */
enum error pairings_insert(struct db *db, const struct tournament *tournament,
                           const struct pairing *pairings, int count);

/* Stores the results of games that have just ended. Deferred. */
enum error pairings_record(struct db *db, struct game *const *games, size_t count);

/*
 * Puts a result, by the sides that the players ended with, in place of a game's own. RESULT_OPEN
 * takes a correction back. Fails with ERR_NOT_FOUND, or ERR_NOT_ALLOWED if the game is still open.
 */
enum error pairings_correct(struct db *db, const char *tournament_id, const char *game_id,
                            enum result result);
