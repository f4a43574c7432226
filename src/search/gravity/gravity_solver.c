#include "search/gravity/gravity_solver.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    INDEX_BITS = 20,
    FACT_BITS = 4,
    MAX_WORK = (1 << (INDEX_BITS - FACT_BITS)) - 1,
};

/*
 * An entry holds the bits of a hash that its index lacks, the work it cost, and its result. The
 * hash is a bijection of the position, so two positions are never confused.
 */
struct solver_bucket {
    uint64_t dearest, latest;
};

/* A bit for each cell, up each column in turn. */
struct stacks {
    uint64_t own, taken; /* `own` is the mover's */
    uint64_t dangers;    /* the empty cells that would complete a line of the opponent's */
    int empty;
};

static unsigned fact(enum goal goal, bool reached)
{
    return 1U << (2 * goal + reached);
}

static uint64_t hash_of(const struct stacks *stacks)
{
    uint64_t hash = (stacks->own + stacks->taken) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9U;
}

static struct solver_bucket *bucket_for(const struct gravity_solver *solver, uint64_t hash)
{
    return &solver->table[hash >> (64 - INDEX_BITS)];
}

static unsigned facts_in(uint64_t entry, uint64_t hash)
{
    return (entry ^ hash << INDEX_BITS) >> INDEX_BITS ? 0 : entry & ((1U << FACT_BITS) - 1);
}

static unsigned recall(const struct gravity_solver *solver, uint64_t hash)
{
    const struct solver_bucket *bucket = bucket_for(solver, hash);
    return facts_in(bucket->dearest, hash) | facts_in(bucket->latest, hash);
}

static void remember(struct gravity_solver *solver, uint64_t hash, enum goal goal, bool reached,
                     uint64_t work)
{
    /* Reaching a win implies reaching a draw, and missing a draw implies missing a win. */
    unsigned facts = fact(goal, reached) | fact(reached ? GOAL_DRAW : GOAL_WIN, reached);
    uint64_t entry =
        hash << INDEX_BITS | MIN(work, MAX_WORK) << FACT_BITS | facts | recall(solver, hash);
    struct solver_bucket *bucket = bucket_for(solver, hash);
    if (work >= (bucket->dearest >> FACT_BITS & MAX_WORK)) {
        bucket->latest = bucket->dearest;
        bucket->dearest = entry;
    } else {
        bucket->latest = entry;
    }
}

/* The cells, empty or not, with `connect` - 1 marks in line around them, `step` bits apart. */
static inline __attribute__((always_inline)) uint64_t completions_along(uint64_t marks, int step,
                                                                        int connect)
{
    uint64_t after[MAX_CONNECT] = {UINT64_MAX};
#pragma GCC unroll 4
    for (int count = 1; count < connect; count++)
        after[count] = (after[count - 1] & marks) >> step;
    uint64_t cells = 0;
    uint64_t before = UINT64_MAX;
#pragma GCC unroll 4
    for (int count = 0; count < connect; count++) {
        cells |= before & after[connect - 1 - count];
        before = (before & marks) << step;
    }
    return cells;
}

static inline __attribute__((always_inline)) uint64_t completions_in(uint64_t marks, int height,
                                                                     int connect)
{
    return completions_along(marks, 1, connect) | completions_along(marks, height, connect) |
           completions_along(marks, height + 1, connect) |
           completions_along(marks, height + 2, connect);
}

/* The standard board gets a copy of the code with its numbers folded in. */
static uint64_t completions(const struct gravity_solver *solver, uint64_t marks)
{
    const struct mode mode = solver->mode;
    return solver->cells & (mode.height == 6 && mode.connect == 4
                                ? completions_in(marks, 6, 4)
                                : completions_in(marks, mode.height, mode.connect));
}

static bool has_line(const struct gravity_solver *solver, uint64_t marks)
{
    return (completions(solver, marks) & marks) != 0;
}

static uint64_t playable(const struct gravity_solver *solver, const struct stacks *stacks)
{
    return (stacks->taken + solver->bottom) & solver->cells;
}

static uint64_t safe_moves(const struct gravity_solver *solver, const struct stacks *stacks)
{
    uint64_t moves = playable(solver, stacks);
    uint64_t blocks = moves & stacks->dangers;
    if (blocks & (blocks - 1))
        return 0;
    return (blocks ? blocks : moves) & ~(stacks->dangers >> 1);
}

static struct stacks after_move(const struct gravity_solver *solver, const struct stacks *stacks,
                                uint64_t move)
{
    uint64_t taken = stacks->taken | move;
    return (struct stacks){
        .own = stacks->own ^ stacks->taken,
        .taken = taken,
        .dangers = completions(solver, stacks->own | move) & ~taken,
        .empty = stacks->empty - 1,
    };
}

/*
 * With an even count of empty cells the opponent can answer every move: on top of it, or, where a
 * column has an odd count, at the foot of another such column. Returns whether that alone keeps the
 * mover from the goal, even if the mover got the foot of every odd column.
 */
static bool is_held_by_following(const struct gravity_solver *solver, const struct stacks *stacks,
                                 enum goal goal)
{
    if (stacks->empty % 2 != 0)
        return false;
    uint64_t empty = solver->cells & ~stacks->taken;
    uint64_t replies = empty & solver->uppers & ~playable(solver, stacks);

    /* Play in a column ends at the first reply that wins, or at the spare bit above it. */
    uint64_t ends = (replies & stacks->dangers) | solver->bottom << solver->mode.height;
    uint64_t reachable = (ends - solver->bottom) & ~ends;
    if (has_line(solver, stacks->own | (empty & ~replies & reachable)))
        return false;
    return goal == GOAL_WIN || has_line(solver, (stacks->own ^ stacks->taken) | replies);
}

static int count_bits(uint64_t bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* Threats are good, but not one above the opponent's, and playing under one's own wastes it. */
static int promise(const struct gravity_solver *solver, const struct stacks *before,
                   const struct stacks *after)
{
    uint64_t threats = after->dangers & ~(before->dangers << 1);
    uint64_t falls_to_mover = before->empty % 2 != 0 ? solver->uppers : ~solver->uppers;
    uint64_t above_move = (before->taken ^ after->taken) << 1;
    return 2 * count_bits(threats) + count_bits(threats & falls_to_mover) -
           (above_move & after->dangers ? 4 : 0);
}

/* Lists the positions after `moves`, the most promising first, and returns their count. */
static int list_children(const struct gravity_solver *solver, const struct stacks *stacks,
                         uint64_t moves, struct stacks children[static MAX_SIDE])
{
    int promises[MAX_SIDE];
    int count = 0;
    for (int i = 0; i < solver->mode.width; i++) {
        if (!(moves & solver->columns[i]))
            continue;
        struct stacks child = after_move(solver, stacks, moves & solver->columns[i]);
        __builtin_prefetch(bucket_for(solver, hash_of(&child)));
        int rank = promise(solver, stacks, &child);
        int at = count++;
        for (; at > 0 && promises[at - 1] < rank; at--) {
            promises[at] = promises[at - 1];
            children[at] = children[at - 1];
        }
        promises[at] = rank;
        children[at] = child;
    }
    return count;
}

/* To win is to keep the opponent from a draw, and to draw is to keep the opponent from a win. */
static enum goal counter_goal(enum goal goal)
{
    return goal == GOAL_WIN ? GOAL_DRAW : GOAL_WIN;
}

static bool reaches(struct gravity_solver *solver, const struct stacks *stacks, enum goal goal);

static bool any_move_reaches(struct gravity_solver *solver, const struct stacks *stacks,
                             uint64_t moves, enum goal goal)
{
    struct stacks children[MAX_SIDE];
    int count = list_children(solver, stacks, moves, children);
    enum goal counter = counter_goal(goal);
    for (int i = 0; i < count; i++)
        if (is_held_by_following(solver, &children[i], counter) ||
            recall(solver, hash_of(&children[i])) & fact(counter, false))
            return true;
    for (int i = 0; i < count && !solver->budget->spent; i++)
        if (!reaches(solver, &children[i], counter))
            return true;
    return false;
}

/* For a mover who cannot win at once. */
static bool reaches(struct gravity_solver *solver, const struct stacks *stacks, enum goal goal)
{
    if (budget_spend(solver->budget))
        return false;
    uint64_t moves = safe_moves(solver, stacks);
    if (!moves || stacks->empty <= 2)
        return goal == GOAL_DRAW && (moves || stacks->empty == 0);

    uint64_t hash = hash_of(stacks);
    unsigned facts = recall(solver, hash);
    if (facts & (fact(goal, true) | fact(goal, false)))
        return facts & fact(goal, true);

    uint64_t nodes_before = solver->budget->nodes;
    bool reached = any_move_reaches(solver, stacks, moves, goal);
    if (!solver->budget->spent)
        remember(solver, hash, goal, reached, solver->budget->nodes - nodes_before);
    return reached;
}

bool gravity_solver_fits(struct mode mode)
{
    return mode.width * (mode.height + 1) <= 64;
}

void gravity_solver_finish(struct gravity_solver *solver)
{
    free(solver->table);
}

static uint64_t bit_at(struct mode mode, int column, int row)
{
    return UINT64_C(1) << (column * (mode.height + 1) + row);
}

static void set_mode(struct gravity_solver *solver, struct mode mode)
{
    gravity_solver_finish(solver);
    *solver = (struct gravity_solver){.mode = mode,
                                      .table = memory_alloc(sizeof *solver->table << INDEX_BITS)};
    for (int i = 0; i < mode.width; i++) {
        int column = mode.width / 2 + (i % 2 != 0 ? -(i + 1) / 2 : i / 2);
        solver->bottom |= bit_at(mode, column, 0);
        solver->columns[i] = bit_at(mode, column, mode.height) - bit_at(mode, column, 0);
        solver->cells |= solver->columns[i];
    }
    for (int row = mode.height - 1; row >= 0; row -= 2)
        solver->uppers |= solver->bottom << row;
}

static struct stacks play(const struct gravity_solver *solver, struct stacks stacks, cell_t cell)
{
    const struct mode mode = solver->mode;
    return after_move(solver, &stacks, bit_at(mode, cell % mode.width, cell / mode.width));
}

bool gravity_solver_move_reaches(struct gravity_solver *solver, const struct position *position,
                                 cell_t move, enum goal goal, struct budget *budget)
{
    if (!solver->table || !mode_equal(solver->mode, position->mode))
        set_mode(solver, position->mode);
    solver->budget = budget;

    struct stacks stacks = {.empty = mode_cell_count(position->mode)};
    for (int ply = 0; ply < position->moves.count; ply++)
        stacks = play(solver, stacks, position->moves.at[ply]);
    stacks = play(solver, stacks, move);

    if (has_line(solver, stacks.own ^ stacks.taken))
        return true;
    if (completions(solver, stacks.own) & playable(solver, &stacks))
        return false;
    return !reaches(solver, &stacks, counter_goal(goal));
}
