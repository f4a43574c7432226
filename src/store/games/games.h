/* Games: reading them, and the statements of the writer, which alone changes them. */
#pragma once

#include "base/arena.h"
#include "game/game.h"
#include "store/db/db.h"
#include "store/db/ids.h"

struct games {
    size_t count;
    struct game *at;
};

/* A game as one version of its row had it. */
struct stamped_game {
    struct game game;
    db_stamp_t stamp;
};

/* Fails with ERR_NOT_FOUND, whatever the text of `id`. */
enum error games_find(struct db *db, const char *id, struct game *game);

/* Reads those of the games that exist and can be read, in any order. */
enum error games_find_many(struct db *db, struct arena *arena, const struct ids *ids,
                           struct games *games);

/* Fails with ERR_NOT_FOUND. */
enum error games_check_exists(struct db *db, const char *id);

/* In one query, players_find_by_token and then, unless `id` is NULL, games_check_exists. */
enum error games_find_visitor(struct db *db, const char *id, const struct token_hash *token,
                              struct player *player);

/* The failures for an id that no game has, and for a row that this program cannot read. */
enum error games_not_found(const char *id);
enum error games_unreadable(const char *id);

/* The games whose check_at_ms has come, except for some ids, which are separated by spaces. */
enum error games_list_due(struct db *db, struct arena *arena, const char *except, int limit,
                          struct ids *ids);

/*
 * A player's newest open games below a serial number, which it lowers to that of the last one.
 * `with_challenges` includes those that wait for the player as their invitee.
 */
enum error games_list_open_of(struct db *db, struct arena *arena, int64_t player_id,
                              bool with_challenges, int64_t *below_serial, int limit,
                              struct ids *ids);

/* For this folder: reads the rows of a query for GAME_COLUMNS, leaving out any that it cannot. */
void games_read_shown(struct db *db, struct arena *arena, struct games *games);

/* For this folder: reads the rows of a query for ids. */
void games_read_ids(struct db *db, struct arena *arena, struct ids *ids);

/* The rest must run in a transaction. */

struct stamped_games {
    size_t count;
    struct stamped_game *at;
};

/* Locks and reads those of the games that exist and that nobody else holds. It never waits. */
enum error games_lock(struct db *db, struct arena *arena, const struct ids *ids,
                      struct stamped_games *locked, struct ids *unreadable);

/*
 * For a player who is being deleted or banned: makes their open games due, and may erase their
 * labels in every game. If somebody else holds any of those games, it changes none and clears
 * `done`.
 */
enum error games_abandon(struct db *db, int64_t player_id, bool erase_labels, bool *done);

/* Locks a player's tournament games. It never waits, and clears `has_all` if one is held. */
enum error games_lock_entered(struct db *db, int64_t player_id, bool *has_all);

/* Sets their label in those games, which must be locked. Deferred. */
enum error games_relabel_entered(struct db *db, int64_t player_id, const char *label);

/*
 * Finds the oldest game in the lobby that `seeker` could be paired into, after passing over `skip`
 * of them, or leaves `id` empty. Other seekers wait until the transaction ends.
 */
enum error games_find_seeking(struct db *db, const struct terms *terms, const struct player *seeker,
                              int skip, char id[static GAME_ID_SIZE]);

/* How much of a game's row has to be written. Each includes those before it. */
enum game_write {
    WRITE_NOTHING,
    WRITE_MOVE,
    WRITE_STATE,
    WRITE_NEW_ROW
};

enum game_write games_write_between(const struct game *before, const struct game *after);

/* It is deferred: the next statement reports its failure. */
enum error games_write(struct db *db, enum game_write write, struct game *const *games,
                       size_t count);
