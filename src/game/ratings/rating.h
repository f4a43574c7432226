/* Glicko-2, as Mark Glickman's "Example of the Glicko-2 system" defines it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct rating {
    double value;
    double deviation;
    double volatility;
};

struct rated_game {
    struct rating opponent;
    double score; /* 1 for a win, 0.5 for a draw, 0 for a loss */
};

/* A newcomer's: 1500, 350, 0.06. */
struct rating rating_initial(void);

/*
 * The fixed rating of one of the site's own bots. Its deviation is low, so beating a weak one again
 * and again earns next to nothing.
 */
struct rating rating_of_bot(int level);

/* The rating after a period in which at least one game was played. */
struct rating rating_after(struct rating rating, const struct rated_game *games, size_t count);

/* The rating after time without a game. Each whole day of it is an empty period. */
struct rating rating_after_idle(struct rating rating, int64_t idle_ms);

/* How much idle time makes an established rating provisional. */
int64_t rating_established_for_ms(struct rating rating);

/* The whole numbers that people see. */
int rating_shown(struct rating rating);
int rating_shown_deviation(struct rating rating);

/* Whether too little is known of a player to rank them among the rest. */
bool rating_is_provisional(struct rating rating);
