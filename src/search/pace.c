#include "search/pace.h"

#include <math.h>

static const double calm_share = 0.44; /* a depth that begins by then takes about as long again */
static const double share_per_change = 0.56;
static const double unrest_kept = 0.6;    /* from one depth to the next */
static const double alarming_fall = 0.31; /* in log-odds; it doubles the time */

struct pace pace_start(struct budget *budget)
{
    struct search_limits *limits = &budget->limits;
    if (!limits->most_ms)
        return (struct pace){0};
    struct pace pace = {.usual_ms = limits->time_ms};
    limits->time_ms = limits->most_ms;
    return pace;
}

double pace_record(struct pace *pace, int move, double log_odds)
{
    double fall = 0;
    if (pace->has_begun) {
        fall = fmin(fmax(pace->log_odds - log_odds, 0), alarming_fall);
        pace->unrest = pace->unrest * unrest_kept + (move != pace->move);
    }
    pace->has_begun = true;
    pace->move = move;
    pace->log_odds = log_odds;
    return (calm_share + share_per_change * pace->unrest) * (1 + fall / alarming_fall);
}

bool pace_is_done(struct pace *pace, const struct budget *budget, int move, double log_odds)
{
    if (!pace->usual_ms)
        return false;
    double elapsed_ms = (double)(clock_now_us() - budget->started_us) / 1000;
    return elapsed_ms >= pace->usual_ms * pace_record(pace, move, log_odds);
}
