/*
 * One step of a solution: a position in which the side to move wins in exactly `moves` moves.
 *
 * Each function but step_hold starts from an empty table, so its answer and its cost depend on its
 * arguments alone. The maker can thus measure what a puzzle will cost the judge. They search within
 * what the prover is allowed.
 */
#pragma once

#include "puzzle/prover/prover.h"

/* Whether `move` wins as quickly as any. If it does not, the finding may name a defence. */
struct finding step_test(struct prover *prover, const struct position *position, int moves,
                         cell_t move);

/* A move that does, or NO_CELL if the nodes run out. */
cell_t step_solve(struct prover *prover, const struct position *position, int moves);

/*
 * The most natural of the longest defences, in the position after such a move, if that did not end
 * the game. NO_CELL if the nodes run out.
 */
cell_t step_reply(struct prover *prover, const struct position *after, int moves);

/* The most natural move after which `claim` is false. NO_CELL if none is, or if the nodes run out.
 */
cell_t step_hold(struct prover *prover, const struct position *position, struct claim claim);

static inline struct position step_after(const struct position *position, cell_t move)
{
    struct position after = *position;
    position_play_legal(&after, move);
    return after;
}
