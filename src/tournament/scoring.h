/* What a tournament's pairings add up to: each entrant's score, and the standings. */
#pragma once

#include "base/arena.h"
#include "tournament/tournament.h"

struct score {
    int entrant;
    int rank;        /* from 1, and shared by those who tie; set only by scoring_standings */
    int half_points; /* two for a win or a bye, and one for a draw */
    int wins;
    int draws;
    int losses;
    int byes;

    /* In quarter points: Buchholz in a Swiss, Sonneborn-Berger in a round robin, else the wins. */
    int tie_break;

    int first_move_lead; /* games as X, less games as O */
    enum mark last_mark; /* in their latest game, or MARK_NONE */
    int last_opponent;   /* or NO_ENTRANT */
    int64_t last_ended_at_ms;
    bool playing;
    bool away; /* missed a game, and has not asked to play since */
};

/* Every entrant's score, in the entrants' order. */
struct score *scoring_tally(const struct tournament *tournament, struct arena *memory);

/* The scores of the entrants who are shown, best first. */
struct score *scoring_standings(const struct tournament *tournament, struct arena *memory,
                                int *count);
