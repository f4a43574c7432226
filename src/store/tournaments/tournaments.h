/* Tournaments' own rows. Unless it says otherwise, a function here reads no entrants or pairings.
 */
#pragma once

#include "base/arena.h"
#include "store/db/db.h"
#include "store/db/ids.h"
#include "tournament/tournament.h"

/* A list leaves out rows that cannot be read. Its `entrant_count` is the number in the standings.
 */
struct tournaments {
    size_t count;
    struct tournament *at;
};

enum error tournaments_not_found(const char *id);

/* These fail with ERR_NOT_FOUND, whatever the text of `id`. */
enum error tournaments_find(struct db *db, const char *id, struct tournament *tournament);

/* Reads it with its entrants and pairings, all as of one moment. Not for use in a transaction. */
enum error tournaments_find_whole(struct db *db, struct arena *arena, const char *id,
                                  struct tournament *tournament);

/* The one with this code, if there is one. */
enum error tournaments_list_by_code(struct db *db, struct arena *arena, const char *code,
                                    struct tournaments *list);

/* Listed ones that are running, or that were made in the last week and have not finished. */
enum error tournaments_list_on_show(struct db *db, struct arena *arena, int limit,
                                    struct tournaments *list);

/* The latest that a player has organised or entered. */
enum error tournaments_list_of(struct db *db, struct arena *arena, int64_t player_id, int limit,
                               struct tournaments *list);

/* The ids of every one that a player has entered, or organises and has not finished. */
enum error tournaments_list_ids_of(struct db *db, struct arena *arena, int64_t player_id,
                                   struct ids *ids);

/* The ids of those whose check_at_ms has come, but for those in `except`, separated by spaces. */
enum error tournaments_list_due(struct db *db, struct arena *arena, const char *except,
                                struct ids *ids);

/* The rest must run in a transaction. */

/* Stores a tournament with these settings, under a new id and a new code. */
enum error tournaments_create(struct db *db, const struct tournament_settings *settings,
                              int64_t organiser_id, char id[static TOURNAMENT_ID_SIZE]);

/* Locks and reads those that nobody else holds. It never waits. */
enum error tournaments_lock(struct db *db, struct arena *arena, const struct ids *ids,
                            struct tournaments *locked, struct ids *unreadable);

/* Deferred: the next statement reports its failure. */
enum error tournaments_update(struct db *db, const struct tournament *const *tournaments,
                              size_t count);

/* Marks one that cannot be read as changed, for a server that can read it. Deferred. */
enum error tournaments_touch(struct db *db, const char *id);
