/* Forced wins by trying every legal move. It uses the rules and nothing else of the program. */
#pragma once

#include "rules/position.h"

/* Names a move for the side to move, to win within `moves`. A bad one only makes a check fail. */
typedef cell_t naive_adviser(void *context, const struct position *position, int moves);

struct naive_solver {
    int64_t nodes_left;     /* below 0 it has given up, and its answers mean nothing */
    naive_adviser *adviser; /* if there is one, the winner tries only its move */
    void *context;
    cell_t last_good[MAX_CELLS]; /* for each ply, the move to try first */
};

/* Whether `side` can force a win with at most `moves` more moves. Either side may be to move. */
bool naive_wins(struct naive_solver *solver, const struct position *position, enum mark side,
                int moves);
