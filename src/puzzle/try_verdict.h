/* What the judge says of a move. */
#pragma once

#include "rules/board.h"

enum try_status {
    TRY_CONTINUE, /* the move keeps the quickest win */
    TRY_SOLVED,
    TRY_SLOWER, /* the move wins by force too, but takes longer */
    TRY_FAILED,
};

/* What was proved about a failed move. */
enum failing {
    FAILING_NONE,
    FAILING_LOSES,        /* the opponent can now force a win */
    FAILING_DRAWS,        /* neither side can now force a win */
    FAILING_NO_QUICK_WIN, /* it forces no win within `plies`; what comes later is not known */
};

struct try_verdict {
    enum try_status status;
    enum failing failing;

    /*
     * Counted from the solver's last move, that move included: the plies to the end of the win,
     * those within which a slower win or a loss comes, or those within which there is no win. 0 for
     * a draw, and before the first move.
     */
    int plies;

    /* With TRY_CONTINUE, the longest defence. NO_CELL otherwise, or if the solver is to move. */
    cell_t reply;

    /*
     * With TRY_FAILED, legal moves that go on from `played`, the opponent's first. A loss or a draw
     * is played to the end of the game, unless its limit of nodes cuts it short. It is empty if the
     * failed move ended the game.
     */
    struct cells refutation;
};
