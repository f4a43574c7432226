/* The games that one transaction has locked or made, changed in memory and each written once. */
#pragma once

#include "base/arena.h"
#include "game/game.h"
#include "store/db/db.h"

struct held_game {
    struct held_game *next;
    struct game *game;
    int version_at_start; /* 0 for a new game */
    bool open_at_start;

    /* What its row holds. */
    int stored_version; /* 0 while it has no row */
    struct timing stored_timing;
};

/* Start with `db` and `arena` set. The arena owns the games. */
struct held_games {
    struct db *db;
    struct arena *arena;
    struct held_game *first;
    struct held_game *last;
    size_t count;
    struct moment now; /* zero until it is first needed */
};

/* Locks those of the games that it can, and brings them up to now. None may be held already. */
enum error held_games_lock(struct held_games *held, const char *const *ids, size_t count);

/* Returns NULL for a game that is not held. */
struct game *held_games_find(const struct held_games *held, const char *id);

enum error held_games_now(struct held_games *held, struct moment *now);

/* Returns the memory for a new game, for the caller to start. */
struct game *held_games_add(struct held_games *held);

/* Writes what has changed so far, so that the transaction's own queries see it. */
enum error held_games_flush(struct held_games *held);

/* Writes the changes, the results of the games that finished, and a notice of them all. */
enum error held_games_store(struct held_games *held, uint64_t sender);

/* Whether watchers have something new to see. */
bool held_game_changed(const struct held_game *one);
