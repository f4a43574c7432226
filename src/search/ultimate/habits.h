/* The numbers that steer Ultimate's search: what it tries first, and how deep it looks at each. */
#pragma once

#include <stdbool.h>

enum {
    PLY = 16 /* depths are in fractions of a move */
};

enum alphabeta_style {
    ALPHABETA_PLAIN,  /* never changes: the levels' ratings and the network's weights rest on it */
    ALPHABETA_STEADY, /* see search_limits.is_steady */
    ALPHABETA_STRONGEST,
};

/* What differs between the styles. The functions named here are in alphabeta.c. */
struct habits {
    bool corrects;
    bool weighs_up; /* see weigh_up */
    int cut_reward;
    int first_margin; /* of a window, to either side */

    int clear_lead;             /* of a move's estimate over all the others */
    int clear_choice_extension; /* for a new position with one move, or one with a clear lead */
    int known_extension;        /* for a position that the table has a move for */

    int late_base; /* see reduction */
    int late_per_rank;
    int late_full_depth;
    int shortfall_per_ply; /* a move that looks this far below alpha is searched a ply less */
    int most_share;        /* no reduction exceeds so many sixteenths of the depth, */
    int most_extra;        /* plus this */
};

/* For weigh_up. A history counts for this much when its entry is at the limit. */
enum {
    ORDER_BY_CELL = 15, /* in a score's units */
    ORDER_BY_MARKS = 84,
    DEPTH_BY_CELL = 36,
    DEPTH_BY_MARKS = 33,
    MARKS_STEP_PER_DEPTH = 11,
    MARKS_MAX_STEP = 3000,

    /* A late move is searched less deep for each reply, and deeper if it closes a board. */
    USUAL_REPLIES = 6,
    COST_PER_REPLY = 2,
    FREE_CHOICE_COST = 22,
    CLOSING_BONUS = 7,
    PRINCIPAL_COST = 6,
};

struct habits habits_of(enum alphabeta_style style);
