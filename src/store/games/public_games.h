/* The games that anybody may list, newest first: rated, lobby and listed tournaments' games. */
#pragma once

#include "store/games/games.h"

enum {
    ANY_STATUS = -1
};

struct game_filter {
    int status;                    /* or ANY_STATUS */
    char mode[MODE_NAME_SIZE];     /* or empty */
    char tournament[GAME_ID_SIZE]; /* or empty */
    int64_t player_id;             /* or 0 */
    int64_t since_ms;              /* the earliest time of making, or 0 */
};

/* A page holds only games with serial numbers below its cursor. */
#define PUBLIC_GAMES_START INT64_MAX

struct public_games {
    struct games games;
    int64_t next; /* the next page's cursor, or 0 after the last page */
};

/*
 * Reads a page. Its work is bounded, so where matches are very rare a page can be short, or even
 * empty, without being the last.
 */
enum error public_games_page(struct db *db, struct arena *arena, const struct game_filter *filter,
                             int64_t cursor, int limit, struct public_games *page);

/* The newest that are being played. It examines only so many open games, and may miss older ones.
 */
enum error public_games_in_play(struct db *db, struct arena *arena, int limit, struct ids *ids);
