/*
 * A search of the whole position picks the best move, as it would alone. The others are searched
 * one by one, again and again with more nodes, and those that rank low get less of the effort. What
 * is left of the budget measures the wins and losses that were proven.
 */
#include "analysis/variations.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/ruler.h"
#include "base/memory.h"
#include "search/budget.h"

enum {
    GLANCE_NODES = 16,
    GROWTH = 3, /* of the nodes, from one search of a move to its next */

    /* These come on top of the limits, and take a few milliseconds. */
    SHORT_PROOF_NODES = 20000, /* so that a search that ran out of time still says "wins in 2" */
    TRACE_NODES = 200000,      /* to write out the lines that were measured */
};

/* How much of the budget has gone at the end of each step. */
static const double opening_share = 0.1; /* so that a search that is stopped has ranked the moves */
static const double whole_share = 0.5;
static const double rivals_share = 0.75; /* or all of it, while there is no proof to measure */

struct option {
    cell_t move;
    struct variation found;
    double estimate; /* its last value short of a proof, which orders equal proofs */
    uint64_t effort; /* the nodes that its last search was allowed */
};

struct study {
    struct searcher *searcher;
    const struct position *position;
    const struct search_limits *limits;
    struct budget budget;

    struct analysis whole;
    struct option *chosen; /* the move that `whole` picked, once there is one */
    int wanted, count;
    struct option *ranked[MAX_CELLS]; /* the best first */
    struct option options[MAX_CELLS];
};

static enum proof proof_reversed(enum proof proof)
{
    return proof == PROOF_WIN ? PROOF_LOSS : proof == PROOF_LOSS ? PROOF_WIN : proof;
}

static bool lacks_length(const struct option *option)
{
    enum proof proven = option->found.proven;
    return (proven == PROOF_WIN || proven == PROOF_LOSS) && option->found.plies == 0;
}

/* The whole search saw further, so no estimate may outrank its move. Only a proof can. */
static double value_of(const struct study *study, const struct option *option)
{
    const struct option *chosen = study->chosen;
    if (option->found.proven || !chosen || chosen->found.proven == PROOF_LOSS)
        return option->found.value;
    return fmin(option->found.value, chosen->found.value);
}

/* Lengths are measured from the shortest up, so one that is unknown is likely to be long. */
static int haste_of(const struct option *option)
{
    int plies = lacks_length(option) ? MAX_CELLS + 1 : option->found.plies;
    return option->found.proven == PROOF_WIN ? -plies : plies;
}

static bool outranks(const struct study *study, const struct option *one,
                     const struct option *other)
{
    double lead = value_of(study, one) - value_of(study, other);
    if (lead != 0)
        return lead > 0;
    if (haste_of(one) != haste_of(other))
        return haste_of(one) > haste_of(other);
    if (one == study->chosen || other == study->chosen)
        return one == study->chosen;
    if (one->found.proven != other->found.proven)
        return one->found.proven == PROOF_DRAW;
    return one->estimate > other->estimate;
}

/* An insertion sort: it is stable, and little changes between two calls. */
static void rank(struct study *study)
{
    for (int i = 1; i < study->count; i++) {
        struct option *option = study->ranked[i];
        int at = i;
        for (; at > 0 && outranks(study, option, study->ranked[at - 1]); at--)
            study->ranked[at] = study->ranked[at - 1];
        study->ranked[at] = option;
    }
}

/* Starts a step that lasts until `share` of the budget has gone. */
static void allow(struct study *study, double share)
{
    study->budget = budget_until(&study->budget, study->limits, share, 0);
}

/* Searches within the step, and with `nodes` at most unless that is 0. It never refuses. */
static void search(struct study *study, const struct position *position, uint64_t nodes,
                   struct analysis *analysis)
{
    struct budget *budget = &study->budget;
    struct search_limits limits = budget->limits;
    if (limits.time_ms)
        limits.time_ms -=
            (int)MIN(limits.time_ms - 1, (clock_now_us() - budget->started_us) / 1000);
    if (limits.nodes)
        limits.nodes -= MIN(limits.nodes - 1, budget->nodes);
    if (nodes && (!limits.nodes || nodes < limits.nodes))
        limits.nodes = nodes;

    search_analyse(study->searcher, position, &limits, analysis);
    budget_spend_many(budget, MAX(analysis->nodes, 1));
}

static struct position position_after(const struct study *study, const struct option *option)
{
    struct position after = *study->position;
    position_play_legal(&after, option->move);
    return after;
}

static void prove(struct option *option, enum proof proven, int plies)
{
    option->found.proven = proven;
    option->found.value = proof_value(proven);
    option->found.plies = proven == PROOF_DRAW ? 0 : plies;
}

static void search_option(struct study *study, struct option *option)
{
    struct position after = position_after(study, option);
    if (after.outcome.ending != ENDING_NONE) {
        enum mark winner = after.outcome.winner;
        bool wins = winner == position_turn(study->position);
        prove(option, winner == MARK_NONE ? PROOF_DRAW : wins ? PROOF_WIN : PROOF_LOSS, 1);
        return;
    }

    bool is_first = option->effort == 0;
    option->effort = is_first ? GLANCE_NODES : option->effort * GROWTH;
    struct analysis reply;
    search(study, &after, option->effort, &reply);
    if (reply.proven)
        prove(option, proof_reversed(reply.proven), reply.plies ? reply.plies + 1 : 0);
    else if (is_first || !study->budget.spent || reply.nodes > option->effort / GROWTH)
        option->estimate = option->found.value = -reply.value;
    else
        return; /* it was cut short before it saw as much as the last search */

    struct cells *line = &option->found.line;
    line->count = MIN(1 + reply.line.count, MAX_CELLS);
    for (int i = 1; i < line->count; i++)
        line->at[i] = reply.line.at[i - 1];
}

/*
 * The move that has had the least effort for its rank, or NULL if the ranking is final. It is final
 * when the moves to be shown are proven, and no other can be better than they are.
 */
static struct option *next_option(const struct study *study)
{
    struct option *next = NULL;
    double least = INFINITY;
    const struct option *last = study->ranked[study->wanted - 1];
    enum proof best_possible = study->whole.proven == PROOF_DRAW ? PROOF_DRAW : PROOF_WIN;
    int count = last->found.proven == best_possible ? study->wanted : study->count;
    for (int i = 0; i < count; i++) {
        struct option *option = study->ranked[i];
        int behind = MAX(0, i + 1 - study->wanted);
        double effort = (double)option->effort * (1 + behind * behind);
        if (!option->found.proven && option != study->chosen && effort < least) {
            least = effort;
            next = option;
        }
    }
    return next;
}

static void search_rivals(struct study *study, double share)
{
    allow(study, share);
    for (struct option *next; !study->budget.spent && (next = next_option(study)); rank(study))
        search_option(study, next);
}

static void search_whole(struct study *study, double share)
{
    allow(study, share);
    if (study->whole.proven || (study->chosen && study->budget.spent))
        return;
    struct analysis *whole = &study->whole;
    search(study, study->position, 0, whole);
    for (int i = 0; i < study->count; i++) {
        struct option *option = &study->options[i];
        bool is_best = option->move == whole->best;
        if (is_best)
            study->chosen = option;
        if (is_best && (whole->proven || !option->found.proven))
            option->found.line = whole->line;
        if (option->found.proven)
            continue;
        if (whole->proven == PROOF_LOSS || (is_best && whole->proven))
            prove(option, whole->proven, 0);
        else if (is_best)
            option->found.value = whole->value;
    }
    if (whole->plies)
        study->chosen->found.plies = whole->plies;
    rank(study);
}

static bool shows_unmeasured_proof(const struct study *study)
{
    for (int i = 0; i < study->wanted; i++)
        if (lacks_length(study->ranked[i]))
            return true;
    return false;
}

static enum mark winner_of(const struct study *study, const struct option *option)
{
    enum mark mover = position_turn(study->position);
    return option->found.proven == PROOF_LOSS ? mark_other(mover) : mover;
}

/* Whether a move's length can change what is shown. Once it cannot, it never can again. */
static bool needs_measuring(const struct study *study, const struct option *option)
{
    const struct option *best = study->ranked[0];
    if (!option->found.proven) /* the quickest win of all may be one that the engine has missed */
        return best->found.proven == PROOF_WIN && best->found.plies == 0;
    const struct variation *last = &study->ranked[study->wanted - 1]->found;
    return lacks_length(option) && option->found.value >= last->value;
}

/* Tries each length in turn, so the first that a proof fits is exact. */
static void measure_proofs(struct study *study, struct ruler *ruler, struct budget *budget)
{
    enum mark mover = position_turn(study->position);
    for (int plies = 2; plies <= MAX_CELLS && !budget->spent && shows_unmeasured_proof(study);
         plies++) {
        for (int i = 0; i < study->count && !budget->spent; i++) {
            struct option *option = study->ranked[i];
            if (!needs_measuring(study, option))
                continue;
            struct position after = position_after(study, option);
            enum mark winner = winner_of(study, option);
            if (ruler_fits(ruler, &after, winner, plies - 1, budget))
                prove(option, winner == mover ? PROOF_WIN : PROOF_LOSS, plies);
        }
        rank(study);
    }
}

/* An engine's line wins, but may take longer than the length beside it, or stop short. */
static void trace_proofs(struct study *study, struct ruler *ruler)
{
    struct budget budget = budget_start(&(struct search_limits){.nodes = TRACE_NODES});
    for (int i = 0; i < study->wanted; i++) {
        struct option *option = study->ranked[i];
        struct variation *found = &option->found;
        if (found->plies == 0 || found->plies == found->line.count)
            continue;
        struct position after = position_after(study, option);
        found->line.count = 1;
        ruler_trace(ruler, &after, winner_of(study, option), found->plies - 1, &budget,
                    &found->line);
    }
}

static void glance(struct study *study)
{
    struct cells legal;
    position_legal_moves(study->position, &legal);
    study->count = legal.count;
    for (int i = 0; i < legal.count; i++) {
        struct option *option = study->ranked[i] = &study->options[i];
        option->move = option->found.line.at[0] = legal.at[i];
        option->found.line.count = 1;
        search_option(study, option);
    }
    rank(study);
}

/* A proof of the best move is one of the position only if no other move can turn out better. */
static enum proof proof_of_position(const struct study *study)
{
    enum proof best = study->ranked[0]->found.proven;
    if (best != PROOF_DRAW || study->whole.proven)
        return best;
    for (int i = 0; i < study->count; i++)
        if (!study->options[i].found.proven)
            return PROOF_NONE;
    return best;
}

static void report(const struct study *study, struct analysis *analysis,
                   struct variations *variations)
{
    variations->count = study->wanted;
    for (int i = 0; i < study->wanted; i++) {
        variations->at[i] = study->ranked[i]->found;
        variations->at[i].value = value_of(study, study->ranked[i]);
    }
    *analysis = (struct analysis){
        .best = study->ranked[0]->move,
        .value = variations->at[0].value,
        .proven = proof_of_position(study),
        .line = variations->at[0].line,
        .nodes = MAX(study->budget.nodes, 1),
    };
}

void variations_find(struct searcher *searcher, const struct position *position,
                     const struct search_limits *limits, int count, struct analysis *analysis,
                     struct variations *variations)
{
    assert(count >= 1 && count <= MAX_VARIATIONS && (limits->time_ms || limits->nodes));
    struct study *study = memory_alloc(sizeof *study);
    study->searcher = searcher;
    study->position = position;
    study->limits = limits;
    study->budget = budget_start(limits);

    glance(study);
    study->wanted = MIN(count, study->count);
    search_rivals(study, opening_share);
    search_whole(study, count > 1 ? whole_share : 1);
    search_rivals(study, rivals_share);
    if (!shows_unmeasured_proof(study)) {
        search_rivals(study, 1);
        search_whole(study, 1);
    }

    struct ruler *ruler = ruler_create(position);
    struct budget spare = budget_start(&(struct search_limits){.nodes = SHORT_PROOF_NODES});
    measure_proofs(study, ruler, &spare);
    allow(study, 1);
    measure_proofs(study, ruler, &study->budget);
    search_rivals(study, 1);
    trace_proofs(study, ruler);
    ruler_destroy(ruler);

    report(study, analysis, variations);
    free(study);
}
