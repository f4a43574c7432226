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
#include "puzzle/try_verdict.h"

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
