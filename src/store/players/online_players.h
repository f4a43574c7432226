/*
 * The players who follow their inbox, at any server. Each server lists its own, and renews their
 * rows, so those of a server that has died expire by themselves.
 */
#pragma once

#include "base/arena.h"
#include "base/clock.h"
#include "game/player.h"
#include "store/db/db.h"

enum {
    ONLINE_LEASE_MS = 30 * SECOND_MS
};

struct online_change {
    int64_t player_id;
    bool online;
};

struct online_bots {
    size_t count;
    struct player *at;
};

/* Adds, renews or removes a server's rows. A player may be among the changes only once. */
enum error online_players_write(struct db *db, int64_t server_id,
                                const struct online_change *changes, size_t count);

/* Up to 200 bot accounts that are online, by name. */
enum error online_players_list_bots(struct db *db, struct arena *arena, struct online_bots *bots);

/* Deletes the rows that have expired. */
enum error online_players_tidy(struct db *db);
