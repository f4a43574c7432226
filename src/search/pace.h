/*
 * Spends a game's clock unevenly. A deepening search reports each depth that it finishes. It stops
 * early while its best move holds, and goes on longer when that changes or the score falls.
 */
#pragma once

#include "search/budget.h"

struct pace {
    int usual_ms; /* 0 without a clock */
    bool has_begun;
    int move;
    double log_odds;
    double unrest; /* the changes of best move, each counting less with every further depth */
};

/* With a clock, this lets the budget run to the limits' `most_ms`. */
struct pace pace_start(struct budget *budget);

/*
 * Takes a finished depth's best move, and its score as the log-odds of a win. Returns the multiple
 * of the usual time after which no further depth should begin.
 */
double pace_record(struct pace *pace, int move, double log_odds);

/* Records the same, and returns whether to move now. Without a clock, it never does. */
bool pace_is_done(struct pace *pace, const struct budget *budget, int move, double log_odds);
