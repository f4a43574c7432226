#include "puzzle/steps.h"

struct finding step_test(struct prover *prover, const struct position *position, int moves,
                         cell_t move)
{
    prover_forget(prover);
    struct position after = step_after(position, move);
    return prover_test(prover, &after,
                       (struct claim){position_turn(position), moves - 1, REACH_ALL});
}

cell_t step_solve(struct prover *prover, const struct position *position, int moves)
{
    prover_forget(prover);
    struct claim claim = {position_turn(position), moves, REACH_ALL};
    return prover_test(prover, position, claim).move;
}

cell_t step_hold(struct prover *prover, const struct position *position, struct claim claim)
{
    struct cells ranked;
    prover_rank(prover, position, &ranked);
    for (int i = 0; i < ranked.count; i++) {
        struct position after = step_after(position, ranked.at[i]);
        enum truth truth = prover_test(prover, &after, claim).truth;
        if (truth != TRUTH_TRUE)
            return truth == TRUTH_FALSE ? ranked.at[i] : NO_CELL;
    }
    return NO_CELL;
}

/* The winner has `moves` - 1 left, so a defence is among the longest if one fewer is too few. */
cell_t step_reply(struct prover *prover, const struct position *after, int moves)
{
    prover_forget(prover);
    enum mark winner = mark_other(position_turn(after));
    return step_hold(prover, after, (struct claim){winner, moves - 2, REACH_ALL});
}
