/* Solves gravity exactly, on boards that fit in 64 bits with a spare bit above each column. */
#pragma once

#include "search/budget.h"

/* A zeroed one is ready. Its table is made on first use, and kept until the mode changes. */
struct gravity_solver {
    struct mode mode;
    struct solver_bucket *table;
    struct budget *budget;
    uint64_t bottom, cells;
    uint64_t uppers;            /* the top row, and every second row down from it */
    uint64_t columns[MAX_SIDE]; /* from the centre outwards */
};

enum goal {
    GOAL_DRAW, /* or better */
    GOAL_WIN
};

bool gravity_solver_fits(struct mode mode);
void gravity_solver_finish(struct gravity_solver *solver);

/* Whether a legal move reaches the goal against any defence. Meaningless if the budget runs out. */
bool gravity_solver_move_reaches(struct gravity_solver *solver, const struct position *position,
                                 cell_t move, enum goal goal, struct budget *budget);
