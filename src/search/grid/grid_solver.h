/*
 * Solves small boards and endgames under the plain rule, draws included. It sees a position as the
 * runs of K cells that each side could still fill, and ignores the cells that are in none.
 */
#pragma once

#include "search/budget.h"
#include "search/grid/cell_set.h"

enum {
    SOLVER_CELLS = 64,
    SOLVER_RUNS = 192, /* for one side */
    SOLVER_KEYS = 1 << 19,
};

struct runs {
    int count;
    uint64_t gaps[SOLVER_RUNS]; /* a bit for each empty cell */
    uint8_t lacks[SOLVER_RUNS]; /* the number of those bits */
};

struct race {
    struct runs own; /* of the side to move */
    struct runs other;
};

/* A zeroed solver is ready to use. */
struct solver {
    int cell_count;
    cell_t cells[SOLVER_CELLS]; /* those that still matter, by their bits */
    struct race races[SOLVER_CELLS + 1];
    uint64_t known[SOLVER_KEYS]; /* a key, with its answer in the lowest bit */
};

struct solution {
    enum proof proven;
    struct cell_set moves; /* some or all of those that keep that result, as the budget allowed */
};

/* Returns false if the position is too large to try. */
bool solver_load(struct solver *solver, const struct position *position);

struct solution solver_solve(struct solver *solver, const struct position *position,
                             struct budget *budget);
