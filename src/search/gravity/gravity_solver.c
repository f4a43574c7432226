/* A depth-first search that asks only whether a goal can be reached, so that it needs no scores. */
#include "search/gravity/gravity_solver.h"

/* To win is to keep the opponent from a draw, and to draw is to keep the opponent from a win. */
static enum goal counter_goal(enum goal goal)
{
    return goal == GOAL_WIN ? GOAL_DRAW : GOAL_WIN;
}

/* Most nodes end after one move, so the lanes are not sorted. */
static int best_lane(const struct children *children, unsigned lanes)
{
    int best = __builtin_ctz(lanes);
    while ((lanes &= lanes - 1)) {
        int lane = __builtin_ctz(lanes);
        best = children->ranks[lane] > children->ranks[best] ? lane : best;
    }
    return best;
}

/*
 * One of `moves` that reaches the goal, or 0. They must be safe, and none may win at once. The
 * result means nothing once the budget is spent.
 */
static uint64_t search(struct gravity_solver *solver, const struct stacks *stacks, uint64_t moves,
                       enum goal goal)
{
    struct budget *budget = solver->budget;
    if (budget_spend(budget))
        return 0;
    if (stacks->empty <= 2)
        return goal == GOAL_DRAW ? moves & -moves : 0;

    struct children children;
    uint64_t settled = solver->list_children(&solver->lanes, stacks, moves, goal, &children);
    if (settled)
        return settled;

    /* Look up every child before searching any: one of them may be known to fail. */
    enum goal counter = counter_goal(goal);
    unsigned open = 0;
    for (unsigned left = children.lanes; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        unsigned facts = solver_table_recall(children.keys[lane]);
        if (facts & solver_fact(counter, false))
            return moves & solver->lanes.columns[lane];
        open |= (unsigned)!(facts & solver_fact(counter, true)) << lane;
    }

    while (open) {
        int lane = best_lane(&children, open);
        open ^= 1U << lane;
        uint64_t move = moves & solver->lanes.columns[lane];
        struct stacks child = stacks_with(*stacks, move, children.dangers[lane]);
        uint64_t nodes_before = budget->nodes;
        bool is_countered = search(solver, &child, children.safe_moves[lane], counter) != 0;
        if (budget->spent)
            return 0;
        solver_table_remember(children.keys[lane], counter, is_countered,
                              budget->nodes - nodes_before);
        if (!is_countered)
            return move;
    }
    return 0;
}

bool gravity_solver_fits(struct mode mode)
{
    return mode.width * (mode.height + 1) <= 64;
}

void gravity_solver_init(struct gravity_solver *solver, int table_mb)
{
    *solver = (struct gravity_solver){0};
    solver_table_init(&solver->lanes.table, table_mb);
}

void gravity_solver_finish(struct gravity_solver *solver)
{
    solver_table_finish(&solver->lanes.table);
}

void gravity_solver_forget(struct gravity_solver *solver)
{
    solver_table_clear(&solver->lanes.table);
}

static void set_mode(struct gravity_solver *solver, struct mode mode)
{
    if (solver->list_children)
        gravity_solver_forget(solver);
    struct board_shape shape = stacks_shape_of(mode);
    solver->mode = mode;
    solver->lanes = (struct lanes){.shape = shape, .table = solver->lanes.table};
    solver->list_children = children_lister_for(shape);
    for (int lane = 0; lane < mode.width; lane++) {
        int offset = lane % 2 != 0 ? -(lane + 1) / 2 : lane / 2;
        solver->lanes.columns[lane] = stacks_column(shape, mode.width / 2 + offset);
    }
}

/* As gravity_solver_find_move, but of the `allowed` cells only. */
static cell_t find_among(struct gravity_solver *solver, const struct position *position,
                         uint64_t allowed, enum goal goal, struct budget *budget)
{
    if (!solver->list_children || !mode_equal(solver->mode, position->mode))
        set_mode(solver, position->mode);
    solver->budget = budget;
    struct board_shape shape = solver->lanes.shape;
    struct stacks stacks = stacks_of(shape, position);

    uint64_t found = stacks_playable(shape, stacks) & stacks.threats & allowed;
    uint64_t moves = stacks_safe_moves(shape, stacks) & allowed;
    if (!found && moves)
        found = search(solver, &stacks, moves, goal);
    return found ? stacks_cell_of(shape, found) : NO_CELL;
}

bool gravity_solver_move_reaches(struct gravity_solver *solver, const struct position *position,
                                 cell_t move, enum goal goal, struct budget *budget)
{
    uint64_t bit = stacks_bit_of(stacks_shape_of(position->mode), move);
    return find_among(solver, position, bit, goal, budget) != NO_CELL;
}

cell_t gravity_solver_find_move(struct gravity_solver *solver, const struct position *position,
                                enum goal goal, struct budget *budget)
{
    return find_among(solver, position, UINT64_MAX, goal, budget);
}

struct solution gravity_solver_solve(struct gravity_solver *solver, const struct position *position,
                                     struct budget *budget)
{
    cell_t best = gravity_solver_find_move(solver, position, GOAL_WIN, budget);
    if (best != NO_CELL)
        return (struct solution){PROOF_WIN, best};
    best = gravity_solver_find_move(solver, position, GOAL_DRAW, budget);
    if (best != NO_CELL)
        return (struct solution){PROOF_DRAW, best};
    return (struct solution){budget->spent ? PROOF_NONE : PROOF_LOSS, NO_CELL};
}
