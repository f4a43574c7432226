#include "analysis/ruler.h"

#include <stdlib.h>

#include "base/memory.h"
#include "puzzle/prover/prover.h"

enum {
    LONGEST_SLICE = 40, /* times the prover's `effort`: about a fifth of a second */
};

struct ruler {
    struct prover *prover; /* or NULL */
};

struct ruler *ruler_create(const struct position *start)
{
    struct ruler *ruler = memory_alloc(sizeof *ruler);
    if (prover_knows(start->mode))
        ruler->prover = prover_create(start->mode, start->first);
    return ruler;
}

void ruler_destroy(struct ruler *ruler)
{
    if (ruler->prover)
        prover_destroy(ruler->prover);
    free(ruler);
}

static struct finding try_every_move(const struct position *position, enum mark winner, int plies,
                                     struct budget *budget)
{
    if (position->outcome.ending != ENDING_NONE || plies == 0)
        return (struct finding){position->outcome.winner == winner ? TRUTH_TRUE : TRUTH_FALSE,
                                NO_CELL};

    bool attacks = position_turn(position) == winner;
    enum truth hoped = attacks ? TRUTH_TRUE : TRUTH_FALSE;
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        if (budget_spend(budget))
            return (struct finding){TRUTH_UNKNOWN, NO_CELL};
        struct position after = *position;
        position_play_legal(&after, legal.at[i]);
        enum truth truth = try_every_move(&after, winner, plies - 1, budget).truth;
        if (truth == hoped || truth == TRUTH_UNKNOWN)
            return (struct finding){truth, legal.at[i]};
    }
    return (struct finding){attacks ? TRUTH_FALSE : TRUTH_TRUE, NO_CELL};
}

/* The prover counts only nodes, so it runs in slices, and its table carries the work over. */
static struct finding ask_prover(struct prover *prover, const struct position *position,
                                 struct claim claim, struct budget *budget)
{
    uint64_t effort = prover_game_of(prover)->effort;
    struct finding finding = {TRUTH_UNKNOWN, NO_CELL};
    while (finding.truth == TRUTH_UNKNOWN && !budget->spent) {
        uint64_t before = prover_nodes(prover);
        uint64_t slice = MIN(effort + before / 4, LONGEST_SLICE * effort);
        if (budget->limits.nodes)
            slice = MIN(slice, budget->limits.nodes - budget->nodes);
        prover_allow(prover, slice);
        finding = prover_test(prover, position, claim);
        budget_spend_many(budget, 1 + prover_nodes(prover) - before);
    }
    return finding;
}

static struct finding wins_within(struct ruler *ruler, const struct position *position,
                                  enum mark winner, int plies, struct budget *budget)
{
    if (!ruler->prover)
        return try_every_move(position, winner, plies, budget);
    int moves = (plies + (position_turn(position) == winner)) / 2;
    return ask_prover(ruler->prover, position, (struct claim){winner, moves, REACH_ALL}, budget);
}

bool ruler_fits(struct ruler *ruler, const struct position *position, enum mark winner, int plies,
                struct budget *budget)
{
    /* In the prover's games the winner makes the last move. In misère, say, the loser does. */
    if (ruler->prover && position_mover(position, position->moves.count + plies - 1) != winner)
        return false;
    return wins_within(ruler, position, winner, plies, budget).truth == TRUTH_TRUE;
}

static cell_t any_move(struct ruler *ruler, const struct position *position)
{
    struct cells moves;
    if (ruler->prover)
        prover_rank(ruler->prover, position, &moves);
    else
        position_legal_moves(position, &moves);
    return moves.at[0];
}

void ruler_trace(struct ruler *ruler, const struct position *position, enum mark winner, int plies,
                 struct budget *budget, struct cells *line)
{
    struct position game = *position;
    for (; plies > 0; plies--) {
        /* The longest defence is the one that would hold against one ply fewer. */
        bool attacks = position_turn(&game) == winner;
        struct finding finding = wins_within(ruler, &game, winner, plies - !attacks, budget);
        if (finding.truth == TRUTH_UNKNOWN)
            return;
        cell_t move = finding.move != NO_CELL ? finding.move : any_move(ruler, &game);
        line->at[line->count++] = move;
        position_play_legal(&game, move);
    }
}
