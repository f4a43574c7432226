/* Solves gravity exactly, on boards that fit in 64 bits with a spare bit above each column. */
#pragma once

#include "search/budget.h"
#include "search/gravity/children.h"

struct gravity_solver {
    struct mode mode;
    struct lanes lanes;
    children_lister *list_children;
    struct budget *budget;
};

bool gravity_solver_fits(struct mode mode);

/* What the table learns is kept until the mode changes. */
void gravity_solver_init(struct gravity_solver *solver, int table_mb);
void gravity_solver_finish(struct gravity_solver *solver);
void gravity_solver_forget(struct gravity_solver *solver);

/* Whether a legal move reaches the goal against any defence. False if the budget runs out. */
bool gravity_solver_move_reaches(struct gravity_solver *solver, const struct position *position,
                                 cell_t move, enum goal goal, struct budget *budget);

/* A move that reaches the goal. NO_CELL if there is none, or if the budget runs out. */
cell_t gravity_solver_find_move(struct gravity_solver *solver, const struct position *position,
                                enum goal goal, struct budget *budget);

struct solution {
    enum proof proven; /* PROOF_NONE if the budget ran out */
    cell_t best;       /* for a win or a draw */
};

struct solution gravity_solver_solve(struct gravity_solver *solver, const struct position *position,
                                     struct budget *budget);
