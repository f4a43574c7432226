/*
 * A position's best few moves, each with its own value, for any mode. It calls search_analyse on
 * the position and on those after each move, so an engine needs nothing more to support it.
 */
#pragma once

#include "search/search.h"

enum {
    MAX_VARIATIONS = 20
};

/* One move, for the side that makes it. */
struct variation {
    double value;
    enum proof proven;
    int plies;         /* of a win or a loss, from this move on, with the best play; 0 if unknown */
    struct cells line; /* legal moves, starting with this one */
};

/* The best first: quick wins before slow ones, and slow losses before quick ones. */
struct variations {
    int count;
    struct variation at[MAX_VARIATIONS];
};

/*
 * Finds `count` moves, or every legal one if there are fewer, and an analysis whose move, value and
 * line are the first one's. There must be a limit of time or nodes. However tight it is, each move
 * gets a glance.
 */
void variations_find(struct searcher *searcher, const struct position *position,
                     const struct search_limits *limits, int count, struct analysis *analysis,
                     struct variations *variations);
