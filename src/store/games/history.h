/* A player's games, a page at a time. */
#pragma once

#include "store/games/games.h"

enum history_view {
    HISTORY_OWN,    /* open games first, and then the newest */
    HISTORY_PUBLIC, /* the newest first; none that would give away a seat or a private tournament */
};

/* A page holds only games with serial numbers below these. */
struct history_cursor {
    int64_t open_below;
    int64_t ended_below;
};

#define HISTORY_START ((struct history_cursor){INT64_MAX, INT64_MAX})

struct history {
    struct games games;
    bool has_more;
    struct history_cursor next;
};

enum error history_page(struct db *db, struct arena *arena, int64_t player_id,
                        enum history_view view, struct history_cursor cursor, int limit,
                        struct history *page);
