#include "search/swap2.h"

#include <math.h>
#include <stdlib.h>

#include "search/budget.h"

enum {
    ROUNDS = 5,
    CANDIDATES = 1 << ROUNDS,  /* each round drops half of them */
    FREE_REACH = 2,            /* how far from the last mark a mark that needs no search may go */
    BALANCING_REACH = 6,       /* and one that evens the game, which may have to be a poor move */
    UNLIMITED_NODES = 1000000, /* for a caller that sets no limit */
};

/* A game this close to even gives neither side a reason to choose. */
static const double even_value = 0.04;

/* The lower levels look less far, and misjudge a position by up to `error`. */
static const struct {
    uint64_t nodes;
    double error;
} levels[MAX_LEVEL + 1] = {
    [1] = {500, 0.5},   [2] = {1000, 0.3},   [3] = {3000, 0.2},
    [4] = {10000, 0.1}, [5] = {50000, 0.04}, [MAX_LEVEL] = {0, 0},
};

struct candidate {
    cell_t cell;
    double imbalance;
};

static struct search_limits limits_of_level(int level, const struct search_limits *given)
{
    struct search_limits limits = *given;
    limits.most_ms = 0; /* it shares out the time itself */
    limits.is_plain = level < MAX_LEVEL;
    uint64_t most = levels[level].nodes;
    if (!most && !limits.nodes && !limits.time_ms)
        most = UNLIMITED_NODES;
    if (most && (!limits.nodes || most < limits.nodes))
        limits.nodes = most;
    return limits;
}

/* The legal moves within `reach` of the last mark, or of the middle, in a random order. */
static void list_nearby(const struct position *position, int reach, struct rng *rng,
                        struct cells *nearby)
{
    int width = position->mode.width;
    int middle = position->mode.height / 2 * width + width / 2;
    int from = position->moves.count > 0 ? position->moves.at[position->moves.count - 1] : middle;
    struct cells legal;
    position_legal_moves(position, &legal);
    nearby->count = 0;
    for (int i = 0; i < legal.count; i++) {
        cell_t cell = legal.at[i];
        if (abs(cell % width - from % width) > reach || abs(cell / width - from / width) > reach)
            continue;
        uint32_t at = rng_below(rng, (uint32_t)nearby->count + 1);
        nearby->at[nearby->count++] = nearby->at[at];
        nearby->at[at] = cell;
    }
}

static int compare_imbalance(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;
    if (a->imbalance != b->imbalance)
        return a->imbalance < b->imbalance ? -1 : 1;
    return a->cell - b->cell;
}

/* Gives each candidate an equal share of one round, and sorts them, the most even first. */
static void play_round(struct searcher *searcher, const struct position *position,
                       struct candidate *candidates, int count, struct budget *budget)
{
    struct search_limits share = budget->limits;
    if (share.time_ms)
        share.time_ms = MAX(share.time_ms / (ROUNDS * count), 1);
    if (share.nodes)
        share.nodes = MAX(share.nodes / (uint64_t)(ROUNDS * count), 1);
    for (int i = 0; i < count && budget_used(budget) < 1; i++) {
        struct position next = *position;
        position_play_legal(&next, candidates[i].cell);
        struct analysis analysis;
        search_analyse(searcher, &next, &share, &analysis);
        budget->nodes += MIN(analysis.nodes, share.nodes);
        candidates[i].imbalance = fabs(analysis.value);
    }
    qsort(candidates, (size_t)count, sizeof *candidates, compare_imbalance);
}

cell_t swap2_place(struct searcher *searcher, const struct position *position, int level,
                   uint64_t seed, const struct search_limits *limits)
{
    int marks = position->moves.count + 1;
    bool is_last = marks == SWAP2_FIRST_MARKS || marks == SWAP2_ALL_MARKS;
    struct cells nearby = {0};
    list_nearby(position, is_last ? BALANCING_REACH : FREE_REACH, &(struct rng){seed}, &nearby);
    if (!is_last)
        return nearby.at[0];

    struct candidate candidates[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++)
        candidates[i] = (struct candidate){nearby.at[i], INFINITY};
    struct search_limits own = limits_of_level(level, limits);
    struct budget budget = budget_start(&own);
    for (int count = MIN(nearby.count, CANDIDATES); count > 1; count /= 2)
        play_round(searcher, position, candidates, count, &budget);
    return candidates[0].cell;
}

enum swap2_choice swap2_choose(struct searcher *searcher, const struct position *position,
                               int level, uint64_t seed, const struct search_limits *limits)
{
    struct search_limits own = limits_of_level(level, limits);
    struct analysis analysis;
    search_analyse(searcher, position, &own, &analysis);
    double value = analysis.value + levels[level].error * (2 * rng_unit(&(struct rng){seed}) - 1);
    if (position->moves.count == SWAP2_FIRST_MARKS && fabs(value) < even_value)
        return SWAP2_MORE;
    return value < 0 ? SWAP2_FIRST : SWAP2_SECOND;
}
