/* A ladder is one order of the players of one mode: what a leaderboard shows. */
#pragma once

#include "game/ratings/standing.h"
#include "store/db/db.h"

enum {
    LADDER_KEY_DIGITS = 32
};

struct ladder {
    char mode[MODE_NAME_SIZE]; /* or ALL_MODES */
    enum period period;
    bool by_rating; /* or by wins, as ALL_MODES and every period but PERIOD_ALL must be */
    bool with_bots;
    int64_t at_ms; /* a time in the day, week or month */
};

/* A place on a ladder. Zeroed, it is the one above the top. */
struct rung {
    int64_t rank;
    char key[LADDER_KEY_DIGITS + 1]; /* in hexadecimal */
};

/* The rest is for this folder. */

/* clang-format off */

/* A statement about a ladder starts with these four parameters. */
#define LADDER_PARAMS(ladder)                                                                      \
    (ladder)->mode, ladder_sort(ladder), DB_INT(period_number((ladder)->period, (ladder)->at_ms)), \
    (ladder)->with_bots ? "{f,t}" : "{f}"

#define IS_ON_LADDER "(mode, sort, period) = ($1, $2, $3)"

/* A table of the $6 rungs below the key $5. People and bots are apart in the index. */
#define NEXT_RUNGS                                                                                 \
    "(SELECT kind.* FROM unnest($4::bool[]) AS kinds (is_bot), LATERAL ("                          \
    "   SELECT * FROM rungs WHERE " IS_ON_LADDER " AND bot = is_bot AND key > decode($5, 'hex')"   \
    "   ORDER BY key LIMIT $6) kind"                                                               \
    " ORDER BY key LIMIT $6)"

/* clang-format on */

/* Its name in the view `rungs`. */
static inline const char *ladder_sort(const struct ladder *ladder)
{
    return ladder->by_rating ? "rating" : period_names[ladder->period];
}
