/* A player's results in one mode, or in all modes together, and what a game does to them. */
#pragma once

#include "game/game.h"
#include "game/ratings/rating.h"

/* Stands where a mode's name would, for the sum of them all. That sum has no rating. */
#define ALL_MODES "all"

/* By the calendar, in UTC. A week starts on Monday. */
enum period {
    PERIOD_ALL,
    PERIOD_DAY,
    PERIOD_WEEK,
    PERIOD_MONTH,
    PERIOD_COUNT
};

extern const char *const period_names[PERIOD_COUNT];

struct tally {
    int period_number; /* which day, week or month it counts */
    int wins;
    int draws;
    int losses;
};

struct standing {
    struct rating rating;               /* as of rated_at_ms */
    int64_t rated_at_ms;                /* 0 for a rating that does not age */
    struct tally tallies[PERIOD_COUNT]; /* each for the latest period with a game in it */
    int64_t newcomer_wins_until_ms;     /* under ALL_MODES: each such win puts this off */
};

/* Counts periods from 1970. All of time is period 0. */
int period_number(enum period period, int64_t unix_ms);

int tally_games(struct tally tally);

/*
 * Returns whether a finished game may count, given each mark's standing under ALL_MODES. Players
 * cost nothing to make, so wins over newcomers are rationed: five at once, then five a day.
 */
bool standing_admit(struct standing *const totals[static 2], const struct game *game);

/* Adds a finished game to the tallies of the player who had `mark`. */
void standing_count(struct standing *standing, const struct game *game, enum mark mark);

/* Rates a finished game, for each mark, and notes the changes in it. */
void standing_rate(struct standing *const sides[static 2], struct game *game);
