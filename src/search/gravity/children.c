#include "search/gravity/children.h"

#include "search/gravity/following.h"
#include "search/gravity/move_traits.h"

enum {
    STANDARD_LANES = 8,
    MIRRORED_MARKS = 12, /* with more marks, a search seldom meets a position's mirror image */
};

/* What one pass over the lanes leaves for the next. */
struct notes {
    uint64_t moves[MAX_LANES];
    uint64_t flaws[MAX_LANES];
    uint64_t leaks[MAX_LANES];
    uint64_t live_own[MAX_LANES], live_other[MAX_LANES];
};

/*
 * All that still matters of one side: its threats, and its marks in lines that could yet become new
 * ones. Positions that differ only in other marks have the same future, so they share a key.
 */
FOLDED uint64_t live_cells(struct board_shape shape, struct stacks stacks, uint64_t marks,
                           uint64_t threats)
{
    /* The game cannot go on above a cell that wins for both. */
    uint64_t below = stacks_below(shape, stacks.threats & stacks.dangers);
    uint64_t room = below & ~stacks.taken & ~threats;
    return (stacks_lines(shape, marks | room) & marks) | (threats & (below << 1 | shape.bottom));
}

FOLDED void judge_lanes(struct board_shape shape, int count, const uint64_t *restrict columns,
                        struct stacks stacks, uint64_t moves, enum goal goal,
                        struct notes *restrict notes, struct children *restrict children)
{
    for (int lane = 0; lane < count; lane++) {
        uint64_t move = moves & columns[lane];
        struct stacks child = stacks_after(shape, stacks, move);
        struct following following = following_judge(shape, child, goal);
        uint64_t safe_moves = stacks_safe_moves(shape, child);
        children->dangers[lane] = child.dangers;
        children->safe_moves[lane] = safe_moves;
        notes->moves[lane] = move;
        notes->leaks[lane] = following.leaks;
        notes->flaws[lane] = safe_moves ? following.flaws : 0;
        notes->live_own[lane] = live_cells(shape, child, child.own, child.threats);
        notes->live_other[lane] = live_cells(shape, child, child.own ^ child.taken, child.dangers);
    }
}

/* The same for a position and its mirror image. */
static struct solver_key mirrored_key(const struct lanes *lanes, uint64_t taken, uint64_t own,
                                      uint64_t other)
{
    struct solver_key key = solver_table_key(&lanes->table, taken, own, other);
    struct solver_key mirrored =
        solver_table_key(&lanes->table, stacks_mirror(lanes->shape, taken),
                         stacks_mirror(lanes->shape, own), stacks_mirror(lanes->shape, other));
    return key.check < mirrored.check ? key : mirrored;
}

FOLDED void fetch_entries(struct board_shape shape, const struct lanes *lanes, struct stacks stacks,
                          const struct notes *notes, struct children *children)
{
    bool is_early = shape.width * shape.height - stacks.empty < MIRRORED_MARKS;
    for (unsigned left = children->lanes; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        uint64_t taken = stacks.taken | notes->moves[lane];
        uint64_t own = notes->live_own[lane];
        uint64_t other = notes->live_other[lane];
        children->keys[lane] = is_early ? mirrored_key(lanes, taken, own, other)
                                        : solver_table_key(&lanes->table, taken, own, other);
        __builtin_prefetch(children->keys[lane].bucket);
    }
}

FOLDED void rank_lanes(struct board_shape shape, int count, struct stacks stacks, enum goal goal,
                       const struct notes *restrict notes, struct children *restrict children)
{
    uint64_t traits[TRAIT_COUNT][MAX_LANES];
    for (int lane = 0; lane < count; lane++) {
        struct stacks child = stacks_with(stacks, notes->moves[lane], children->dangers[lane]);
        traits_of(shape, child, notes->moves[lane], lane, traits);
        traits[TRAIT_SAFE_REPLIES][lane] = children->safe_moves[lane];
        traits[TRAIT_LEAKS][lane] = notes->leaks[lane] & -notes->leaks[lane];
        traits[TRAIT_OTHER_LIVE_MARKS][lane] = notes->live_own[lane];
    }
    int role = stacks.empty % 2 * 2 + (int)goal;
    for (int lane = 0; lane < count; lane++) {
        int rank = -OFF_CENTRE_WEIGHT * ((lane + 1) / 2);
#pragma GCC unroll 32
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            rank += trait_weights[trait][role] * __builtin_popcountll(traits[trait][lane]);
        children->ranks[lane] = rank;
    }
}

FOLDED uint64_t list(struct board_shape shape, int count, const struct lanes *lanes,
                     struct stacks stacks, uint64_t moves, enum goal goal,
                     struct children *children)
{
    struct notes notes;
    judge_lanes(shape, count, lanes->columns, stacks, moves, goal, &notes, children);
    uint64_t settled = 0;
    uint64_t used = 0;
    for (int lane = 0; lane < count; lane++) {
        uint64_t move = notes.moves[lane];
        settled |= notes.flaws[lane] ? 0 : move;
        used |= (uint64_t)(move != 0) << lane;
    }
    if (settled)
        return settled & -settled;

    children->lanes = (unsigned)used;
    fetch_entries(shape, lanes, stacks, &notes, children);
    if (moves & (moves - 1))
        rank_lanes(shape, count, stacks, goal, &notes, children);
    return 0;
}

uint64_t children_list_any_shape(const struct lanes *lanes, const struct stacks *stacks,
                                 uint64_t moves, enum goal goal, struct children *children)
{
    return list(lanes->shape, lanes->shape.width, lanes, *stacks, moves, goal, children);
}

static uint64_t list_standard(const struct lanes *lanes, const struct stacks *stacks,
                              uint64_t moves, enum goal goal, struct children *children)
{
    return list(STANDARD_SHAPE, STANDARD_LANES, lanes, *stacks, moves, goal, children);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi")))
#define AVX512 __attribute__((target("avx512vpopcntdq,avx512vl,avx512dq,bmi")))

AVX2 static uint64_t list_avx2(const struct lanes *lanes, const struct stacks *stacks,
                               uint64_t moves, enum goal goal, struct children *children)
{
    return list(STANDARD_SHAPE, STANDARD_LANES, lanes, *stacks, moves, goal, children);
}

AVX512 static uint64_t list_avx512(const struct lanes *lanes, const struct stacks *stacks,
                                   uint64_t moves, enum goal goal, struct children *children)
{
    return list(STANDARD_SHAPE, STANDARD_LANES, lanes, *stacks, moves, goal, children);
}
#endif

children_lister *children_lister_for(struct board_shape shape)
{
    if (!stacks_is_standard(shape))
        return children_list_any_shape;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        return list_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return list_avx2;
#endif
    return list_standard;
}
