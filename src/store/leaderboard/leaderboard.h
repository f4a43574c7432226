/* Reads the standings. Each read takes about as long however many players there are. */
#pragma once

#include "base/arena.h"
#include "store/leaderboard/ladder.h"

struct leader {
    struct rung rung;
    struct player player; /* with an id of 0 for no row */
    struct tally tally;   /* of the ladder's period */
    bool is_rated;        /* false under ALL_MODES */
    struct rating rating;
};

struct leaders {
    size_t count;
    struct leader *at;
    bool has_more;
};

struct mode_leader {
    char mode[MODE_NAME_SIZE];
    struct leader leader;
};

struct mode_leaders {
    size_t count;
    struct mode_leader *at;
};

struct mode_names {
    size_t count;
    char (*at)[MODE_NAME_SIZE];
};

struct rating_point {
    int64_t at_ms;
    int rating;
};

struct rating_points {
    size_t count;
    struct rating_point *at;
};

/* Ranks go on from that of `after`. */
enum error leaderboard_page(struct db *db, struct arena *arena, const struct ladder *ladder,
                            const struct rung *after, int limit, struct leaders *page);

/* One player's row. Below the ladder's first milestone, its rank is as of the latest survey. */
enum error leaderboard_find(struct db *db, const struct ladder *ladder, int64_t player_id,
                            struct leader *leader);

/* The modes with results, by name, without ALL_MODES. */
enum error leaderboard_modes(struct db *db, struct arena *arena, struct mode_names *modes);

/* A player's rows on the ladders by rating, the most played mode first. */
enum error leaderboard_rows_of(struct db *db, struct arena *arena, int64_t player_id,
                               struct mode_leaders *rows);

/* A player's latest ratings in a mode, oldest first. */
enum error leaderboard_ratings_of(struct db *db, struct arena *arena, int64_t player_id,
                                  const char *mode, int limit, struct rating_points *points);
