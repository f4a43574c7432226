/*
 * The games that a unit holds. To change one, hold it, change a copy, and put the copy back:
 *
 *     TRY(unit_hold_game(unit, id, &held));
 *     struct game game = *held;
 *     TRY(action_apply(&game, player, action));
 *     return unit_put_game(unit, &game, &command->game);
 */
#pragma once

#include "service/unit/unit.h"

extern const struct row_kind game_rows;

void unit_want_game(struct unit *unit, const char *id);

/* For `foresee`: the game as it is stored, or NULL if it is not locked. */
const struct game *unit_peek_game(struct unit *unit, const char *id);

/* The game is brought up to the present, which can end it. It lasts as long as the unit. */
enum error unit_hold_game(struct unit *unit, const char *id, const struct game **game);

/* Holds several games. `games` gets one for each id, or NULL where the row cannot be read. */
enum error unit_hold_games(struct unit *unit, const struct ids *ids, const struct game ***games);

/* Makes a game with a new id, and seats those of `seats` that have ids. Put it afterwards. */
enum error unit_start_game(struct unit *unit, const struct terms *terms,
                           const struct player seats[static 2], struct game *game);

/*
 * Replaces a held game, or adds a new one. It first holds the players who are newly seated, and
 * whatever the game's end changes, so it can block; then nothing has changed. `kept` may be NULL.
 */
enum error unit_put_game(struct unit *unit, const struct game *game, const struct game **kept);

/* Shows a change of a player in the games that are held already. */
void unit_reseat(struct unit *unit, const struct player *player);

/* Sets a player's label in all their tournament games, held or not. Call games_lock_entered first.
 */
enum error unit_relabel_entered_games(struct unit *unit, int64_t player_id, const char *label);

/* Writes what has changed so far, so that the transaction's own queries see it. */
enum error unit_flush_games(struct unit *unit);

/* For the batch, first: brings the cache up to date, and locks those games that it has right. */
enum error unit_start_from_cache(struct unit *unit, const struct ids *expected);

/* For the batch: runs what follows the games that have ended. Call it once, before any `store`. */
enum error unit_record_endings(struct unit *unit);

/* For the writer, after the commit: puts the games in the unit's cache. */
void unit_cache_games(const struct unit *unit);

/* For the writer: calls `visit` for each game, saying whether watchers have something new to see.
 */
void unit_visit_games(const struct unit *unit,
                      void (*visit)(void *context, const struct game *game, bool changed),
                      void *context);
