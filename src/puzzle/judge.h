/*
 * Judges attempts at puzzles, by proof. It keeps nothing between calls, and the same question
 * always gets the same answer. A call takes milliseconds: too long for the loop's thread.
 *
 * `played` is the puzzle's position (puzzle_position) with every ply since then played on it, the
 * site's replies included. A call fails with ERR_BAD_REQUEST if a reply is not the one that the
 * judge gave (cause "wrong_reply"), or if plies follow the move that ended the try ("try_over").
 */
#pragma once

#include "puzzle/puzzle.h"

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
     * Counted from the solver's last move, that move included: the plies to the end of the win or
     * the loss, or those within which there is no win. 0 for a draw, and before the first move.
     */
    int plies;

    /* With TRY_CONTINUE, the longest defence. NO_CELL otherwise, or if the solver is to move. */
    cell_t reply;

    /*
     * With TRY_FAILED, legal moves that go on from `played`, the opponent's first. A loss or a draw
     * is played to the end of the game. It is empty only if the failed move ended the game.
     */
    struct cells refutation;
};

/* "continue", "solved", "slower" or "failed". */
const char *try_status_name(enum try_status status);

/* "loses", "draws", "no_quick_win", or NULL for FAILING_NONE. */
const char *failing_name(enum failing failing);

/* Judges the solver's last move. With the solver to move, a sound try so far is TRY_CONTINUE. */
enum error judge_try(const struct puzzle *puzzle, const struct position *played,
                     struct try_verdict *verdict);

/*
 * The rest of the solution after a try that is sound so far, with the judge's own replies. With
 * the solver to move, its first move is the hint. After a failed or slower move it is "try_over".
 */
enum error judge_solution(const struct puzzle *puzzle, const struct position *played,
                          struct cells *line);
