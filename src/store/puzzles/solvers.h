/* Players' tries of puzzles, and the ratings of both. A try holds the player, then the puzzle. */
#pragma once

#include "game/ratings/solver.h"
#include "store/db/db.h"

/* A puzzle, as far as ratings go. The id is borrowed. */
struct rated_puzzle {
    const char *id;
    int rating; /* set it to the one that the puzzle shipped with; reading replaces it */
    bool tried;
};

/* How a player stands with one puzzle. */
struct progress {
    struct solver solver; /* as of now */
    bool has_first_try;
    enum try_end first_outcome;
    int rating_change; /* from that try */
};

/* A player who has tried nothing has a newcomer's record. It is as of now. */
enum error solvers_find(struct db *db, int64_t player_id, struct solver *solver);

enum error solvers_find_progress(struct db *db, int64_t player_id, const char *puzzle_id,
                                 struct progress *progress);

/* Reads each puzzle's rating, and whether the player has tried it. The player may be 0. */
enum error solvers_read_puzzles(struct db *db, int64_t player_id, struct rated_puzzle *puzzles,
                                size_t count);

/*
 * Stores a try that has ended, in a transaction of its own. If it is the player's first of that
 * puzzle, it is rated and `is_first` is set. Fails for a player who is deleted or banned.
 */
enum error solvers_add_try(struct db *db, int64_t player_id, struct rated_puzzle puzzle,
                           enum try_end outcome, struct progress *progress, bool *is_first);

/* In a transaction that holds the player's row. Puzzles keep the ratings that the tries gave them.
 */
enum error solvers_forget(struct db *db, int64_t player_id);

/* Today in UTC, counted from 1970. It is the database's, so that all servers agree. */
enum error solvers_today(struct db *db, int *day);
