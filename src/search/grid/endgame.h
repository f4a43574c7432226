/*
 * Solves endgames under the exact, renju and caro rules, draws included. There a side's own mark
 * can harm it, so the shortcuts of grid_solver.h do not hold, and every legal move is tried.
 */
#pragma once

#include "search/budget.h"
#include "search/grid/field.h"

enum {
    ENDGAME_KEYS = 1 << 17
};

/* A zeroed one is ready to use. */
struct endgame {
    uint64_t known[ENDGAME_KEYS]; /* a key, with its answer in the lowest bit */
};

/* A result for the side to move, and a move that gets it. */
struct proven_move {
    enum proof proven;
    cell_t move;
};

/* Gives PROOF_NONE if the position is too large or the budget too small. `seed` breaks ties. */
struct proven_move endgame_solve(struct endgame *endgame, struct field *field, uint64_t seed,
                                 struct budget *budget);
