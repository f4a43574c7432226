/*
 * What the solver can tell about each move of a position without searching it. This is most of its
 * work, so on the standard board all the columns are done at once, one to a vector lane.
 */
#pragma once

#include "search/gravity/solver_table.h"
#include "search/gravity/stacks.h"

/* What does not change from one position to the next. */
struct lanes {
    struct board_shape shape;
    uint64_t columns[MAX_LANES]; /* from the centre outwards, then zeros */
    struct solver_table table;
};

/* The position after the move in each lane. */
struct children {
    unsigned lanes; /* a bit for each that has a move */
    uint64_t dangers[MAX_LANES];
    uint64_t safe_moves[MAX_LANES];
    int64_t ranks[MAX_LANES]; /* the higher, the sooner it is tried */
    struct solver_key keys[MAX_LANES];
};

/*
 * Returns one of `moves` that reaches the goal by a rule that needs no search. If none does, it
 * returns 0, fills in `children` and starts fetching their table entries. `moves` must be safe, and
 * none may win at once.
 */
typedef uint64_t children_lister(const struct lanes *lanes, const struct stacks *stacks,
                                 uint64_t moves, enum goal goal, struct children *children);

/* The fastest for this shape and processor. They all give the same results. */
children_lister *children_lister_for(struct board_shape shape);

uint64_t children_list_any_shape(const struct lanes *lanes, const struct stacks *stacks,
                                 uint64_t moves, enum goal goal, struct children *children);
