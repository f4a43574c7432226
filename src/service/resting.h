/* Due rows whose check failed. Each is left alone for a while, so that it cannot hide the others.
 */
#pragma once

#include "base/arena.h"
#include "game/game.h"

enum {
    MAX_RESTING = 4096
};

/* A zeroed one is empty. For one thread. */
struct resting {
    size_t count;
    struct rest {
        char id[GAME_ID_SIZE];
        int64_t until_ms;
    } at[MAX_RESTING];
};

/* A row that cannot be read rests for an hour, and any other for a moment. */
void resting_add(struct resting *resting, const char *id, const struct failure *failure);

/* Returns the ids that still rest, separated by spaces, and forgets the others. */
const char *resting_list(struct resting *resting, struct arena *arena);
