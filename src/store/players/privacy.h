/* Whom a player does not want to meet: those they have blocked, or every challenger. */
#pragma once

#include "base/arena.h"
#include "game/player.h"
#include "store/db/db.h"

enum {
    MAX_BLOCKED = 1000
};

struct privacy {
    bool takes_challenges;
    size_t blocked_count;
    struct player *blocked; /* by name */
};

enum error privacy_read(struct db *db, struct arena *arena, int64_t player_id,
                        struct privacy *privacy);

enum error privacy_has_blocked(struct db *db, int64_t player_id, int64_t other_id, bool *blocked);

/* False if the player has turned challenges off, or has blocked the challenger. */
enum error privacy_takes_challenge(struct db *db, int64_t player_id, int64_t challenger_id,
                                   bool *takes);

/* The rest are for the writer, which holds the player's row. */

enum error privacy_set_takes_challenges(struct db *db, int64_t player_id, bool takes);

/* Fails with ERR_NOT_ALLOWED if that would make more than MAX_BLOCKED. */
enum error privacy_block(struct db *db, int64_t player_id, int64_t other_id);
enum error privacy_unblock(struct db *db, int64_t player_id, int64_t other_id);

/* Erases a deleted player's blocks, and those of others against them. It is deferred. */
enum error privacy_forget(struct db *db, int64_t player_id);

/* For src/store/: whether one player has blocked another, as an SQL condition. */
#define HAS_BLOCKED(player, other)                                                                 \
    "EXISTS (SELECT FROM blocks WHERE (player_id, blocked_id) = (" player ", " other "))"
