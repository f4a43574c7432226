/* A tournament's entrants. To change them, hold the tournament's row. */
#pragma once

#include "base/arena.h"
#include "store/db/db.h"
#include "tournament/tournament.h"

/* Fills in the tournament's entrants, with room in the array for `spare` more. */
enum error entrants_read(struct db *db, struct arena *arena, int spare,
                         struct tournament *tournament);

/* Whether another entrant has this name, in any spelling. */
enum error entrants_name_is_taken(struct db *db, const struct tournament *tournament,
                                  int64_t player_id, const struct name *name, bool *taken);

/*
 * Stores a new or changed entrant. `name_key` is NULL if the name has not changed, and empty for a
 * name that others may have too. Deferred: the next statement reports its failure.
 */
enum error entrants_write(struct db *db, const struct tournament *tournament,
                          const struct entrant *entrant, const char *name_key);

/* One player's rows, across tournaments. */
struct player_entries {
    size_t count;
    struct player_entry {
        char tournament[TOURNAMENT_ID_SIZE];
        struct entrant entrant;
        bool is_readable;
    } * at;
};

enum error entrants_list_of(struct db *db, struct arena *arena, int64_t player_id,
                            struct player_entries *entries);

/* Stores what entries_drop did to each. Deferred. */
enum error entrants_write_drops(struct db *db, const struct player_entries *entries);

/* Sets and locks a player's name in every tournament. An empty key lets others have it. Deferred.
 */
enum error entrants_rename_player(struct db *db, int64_t player_id, const struct name *name);
