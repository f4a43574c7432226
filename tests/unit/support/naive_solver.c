#include "naive_solver.h"

static bool wins_after(struct naive_solver *solver, const struct position *position, cell_t move,
                       enum mark side, int moves)
{
    solver->nodes_left--;
    struct position after = *position;
    position_play_legal(&after, move);
    return naive_wins(solver, &after, side, moves - (position_turn(position) == side));
}

/* Whether the side to move has a move that gets it what it wants: the win, or to prevent it. */
static bool has_good_move(struct naive_solver *solver, const struct position *position,
                          const struct cells *legal, enum mark side, int moves)
{
    bool wanted = position_turn(position) == side;
    cell_t *last_good = &solver->last_good[position->moves.count];
    const cell_t first = *last_good;
    if (cells_contain(legal, first) && wins_after(solver, position, first, side, moves) == wanted)
        return true;
    for (int i = 0; i < legal->count && solver->nodes_left >= 0; i++) {
        if (legal->at[i] != first &&
            wins_after(solver, position, legal->at[i], side, moves) == wanted) {
            *last_good = legal->at[i];
            return true;
        }
    }
    return false;
}

static bool wins_as_advised(struct naive_solver *solver, const struct position *position, int moves)
{
    enum mark side = position_turn(position);
    cell_t *last_good = &solver->last_good[position->moves.count];
    struct position after = *position;
    solver->nodes_left--;
    if (position_play(&after, *last_good) == OK && after.outcome.winner == side)
        return true;
    cell_t move = solver->adviser(solver->context, position, moves);
    *last_good = move == NO_CELL ? 0 : move;
    after = *position;
    return move != NO_CELL && position_play(&after, move) == OK &&
           naive_wins(solver, &after, side, moves - 1);
}

bool naive_wins(struct naive_solver *solver, const struct position *position, enum mark side,
                int moves)
{
    if (position->outcome.ending != ENDING_NONE || moves <= 0 || solver->nodes_left < 0)
        return position->outcome.winner == side;
    if (position_turn(position) == side && solver->adviser)
        return wins_as_advised(solver, position, moves);

    struct cells legal;
    position_legal_moves(position, &legal);
    if (position_turn(position) != side)
        return !has_good_move(solver, position, &legal, side, moves);
    return (moves > 1 && has_good_move(solver, position, &legal, side, 1)) ||
           has_good_move(solver, position, &legal, side, moves);
}
