/* A player's inbox: the games that need them. It is computed from the games, and never stored. */
#pragma once

#include "store/games/games.h"

enum inbox_list {
    INBOX_YOUR_TURN,
    INBOX_CHALLENGES,
    INBOX_REMATCH_OFFERS, /* games that ended lately, whose other player asks for a rematch */
    INBOX_OTHERS,         /* the rest of their open games, local ones included */
    INBOX_LIST_COUNT
};

struct inbox {
    struct player player;
    int64_t open_count;
    struct games lists[INBOX_LIST_COUNT]; /* each has up to 200, the nearest deadline first */
};

enum error inbox_read(struct db *db, struct arena *arena, int64_t player_id, struct inbox *inbox);

/* A small inbox in one block, which can follow its games' moves without the database. */
struct inbox_copy;

/* Returns NULL unless the inbox is small and has an open game. Release it with free(). */
struct inbox_copy *inbox_copy(const struct inbox *inbox);

/*
 * Takes in a game that has just been committed, and gives what inbox_read would now. It returns
 * false for anything but a change or the end of a game that the copy has in play.
 */
bool inbox_amend(struct inbox_copy *copy, const struct game *game, struct arena *arena,
                 struct inbox *inbox);
