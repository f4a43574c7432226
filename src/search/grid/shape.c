#include "search/grid/shape.h"

#include <stdbool.h>
#include <string.h>

#include "base/macros.h"

enum {
    ONE_LACKS = 4, /* how many marks a one is short of a win */
    VIEW_BITS = 2 * MAX_CONNECT + 1,
};

/* The 2K + 1 cells around a mark on bit K, as one side sees them. Off the board, both have bits. */
struct view {
    uint32_t own;
    uint32_t other;
    int connect;
    enum rule rule;
};

/* The moves that bring a shape one mark nearer to a win, and how many of them leave it open. */
struct growth {
    int lacks;
    int ways;
    int open_ways;
};

static bool is_open(enum shape shape)
{
    return shape == SHAPE_OPEN_FOUR || shape == SHAPE_WIDE_OPEN_THREE ||
           shape == SHAPE_OPEN_THREE || (shape >= SHAPE_OPEN_TWO && shape <= SHAPE_WIDEST_OPEN_TWO);
}

/* For a shape that lacks two to four marks. */
static enum shape name_growth(struct growth growth)
{
    switch (growth.lacks) {
    case 2:
        if (growth.open_ways > 0)
            return growth.open_ways > 1 ? SHAPE_WIDE_OPEN_THREE : SHAPE_OPEN_THREE;
        return growth.ways > 2 ? SHAPE_WIDE_THREE : SHAPE_THREE;
    case 3:
        if (growth.open_ways > 0)
            return SHAPE_OPEN_TWO + MIN(MAX(growth.open_ways - 2, 0), 2);
        return growth.ways > 3 ? SHAPE_WIDE_TWO : SHAPE_TWO;
    default:
        return growth.open_ways > 0 ? SHAPE_OPEN_ONE : SHAPE_ONE;
    }
}

/* Whether filling the K cells from bit `start` would win. */
static inline bool can_win_from(struct view view, int start)
{
    uint32_t cells = ((1U << view.connect) - 1) << start;
    uint32_t ends = (1U << (view.connect + 1) | 1) << (start - 1);
    if (cells & view.other)
        return false;
    if (view.rule == RULE_PLAIN)
        return true;
    bool is_overline = ends & view.own & ~view.other;
    bool is_closed = view.rule == RULE_CARO && (ends & view.other & ~view.own) == ends;
    return !is_overline && !is_closed;
}

/* The fewest marks that a win lacks, or K if there can be none, and the cells that they go on. */
static inline int find_gaps(struct view view, uint32_t *gaps)
{
    int fewest = view.connect;
    *gaps = 0;
    for (int start = 1; start <= view.connect; start++) {
        if (!can_win_from(view, start))
            continue;
        uint32_t empty = (((1U << view.connect) - 1) << start) & ~view.own;
        int lacks = __builtin_popcount(empty);
        if (lacks < fewest)
            *gaps = 0;
        if (lacks <= fewest)
            *gaps |= empty;
        fewest = MIN(fewest, lacks);
    }
    return fewest;
}

/* In caro one reply can stop two completions, by taking one and so closing the other's row. */
static bool one_reply_stops(struct view view)
{
    uint32_t empty = ~(view.own | view.other) & ((2U << (2 * view.connect)) - 1);
    for (; empty; empty &= empty - 1) {
        struct view replied = view;
        replied.other |= empty & -empty;
        uint32_t gaps;
        if (find_gaps(replied, &gaps) > 1)
            return true;
    }
    return false;
}

static enum shape name_four(struct view view, uint32_t gaps)
{
    uint32_t lowest = gaps & -gaps;
    if (gaps == lowest || (view.rule == RULE_CARO && one_reply_stops(view)))
        return SHAPE_FOUR;
    bool is_unbroken = gaps == (lowest | lowest << view.connect);
    return view.rule == RULE_RENJU && !is_unbroken ? SHAPE_FOUL : SHAPE_OPEN_FOUR;
}

static bool is_overline(struct view view)
{
    uint32_t marks = view.own & ~view.other;
    int above = __builtin_ctz(~(marks >> view.connect));
    return above + __builtin_clz(~(marks << (32 - view.connect))) > view.connect;
}

static inline enum shape shape_of(struct shapes *shapes, struct view view);

__attribute__((noinline)) static enum shape work_out(struct shapes *shapes, struct view view)
{
    if (view.rule == RULE_RENJU && is_overline(view))
        return SHAPE_FOUL;
    uint32_t gaps;
    struct growth growth = {.lacks = find_gaps(view, &gaps)};
    if (growth.lacks == view.connect)
        return SHAPE_DEAD;
    if (growth.lacks <= 1)
        return growth.lacks == 0 ? SHAPE_FIVE : name_four(view, gaps);
    if (growth.lacks > ONE_LACKS)
        return growth.lacks < view.connect - 1 ? SHAPE_OPEN_ONE : SHAPE_ONE;

    for (; gaps; gaps &= gaps - 1) {
        struct view grown = view;
        grown.own |= gaps & -gaps;
        growth.ways++;
        growth.open_ways += is_open(shape_of(shapes, grown));
    }
    return name_growth(growth);
}

static inline enum shape shape_of(struct shapes *shapes, struct view view)
{
    uint64_t key = (uint64_t)view.own << VIEW_BITS | view.other;
    key = (key << 4 | (uint64_t)view.connect) << 4 | view.rule;
    uint64_t *cached = &shapes->cache[key * 0x9e3779b97f4a7c15U >> (64 - SHAPE_CACHE_BITS)];
    if (*cached >> SHAPE_BITS != key)
        *cached = key << SHAPE_BITS | work_out(shapes, view);
    return *cached & SHAPE_MASK;
}

/* It leaves out what lies beyond the first obstacle on each side, so that more lines look alike. */
static inline struct view view_of(const struct shapes *shapes, enum mark side, uint32_t own,
                                  uint32_t other)
{
    int connect = shapes->connect;
    uint32_t centre = 1U << connect;
    int first = 31 - __builtin_clz((other & (centre - 1)) | 1);
    int last = connect + __builtin_ctz(other >> connect | centre);
    uint32_t seen = (2U << last) - (1U << first);
    return (struct view){(own | centre) & seen, other & seen, connect, shapes->rules[side]};
}

uint8_t shapes_classify(struct shapes *shapes, uint32_t x, uint32_t o)
{
    return (uint8_t)(shape_of(shapes, view_of(shapes, MARK_X, x, o)) |
                     shape_of(shapes, view_of(shapes, MARK_O, o, x)) << SHAPE_BITS);
}

uint32_t shapes_completions(const struct shapes *shapes, enum mark side,
                            const uint32_t marks[static 2])
{
    struct view view = view_of(shapes, side, marks[side], marks[mark_other(side)]);
    uint32_t completions = 0;
    for (int start = 1; start <= view.connect; start++) {
        uint32_t empty = (((1U << view.connect) - 1) << start) & ~view.own;
        if ((empty & (empty - 1)) == 0 && can_win_from(view, start))
            completions |= empty;
    }
    return completions;
}

static void fill_table(struct shapes *shapes)
{
    uint32_t centre = 1U << (shapes->connect - 1);
    for (uint32_t o = 0; o < centre << shapes->connect; o++)
        for (uint32_t x = 0; x < centre << shapes->connect; x++)
            if (!((x | o) & centre))
                shapes->tabled[x | o << TABLED_BITS] = shapes_classify(shapes, x << 1, o << 1);
    shapes->tabled_connect = shapes->connect;
}

void shapes_set_rules(struct shapes *shapes, struct mode mode, enum mark first)
{
    shapes->connect = mode.connect;
    for (enum mark side = MARK_X; side <= MARK_O; side++) {
        enum rule rule = mode_rule(mode);
        shapes->rules[side] = rule == RULE_RENJU && side != first ? RULE_PLAIN : rule;
        shapes->combos[side] =
            shapes->rules[side] == RULE_RENJU ? shapes->renju_combos : shapes->free_combos;
    }
    if (shapes_are_tabled(mode) && shapes->tabled_connect != mode.connect)
        fill_table(shapes);
}

static uint8_t threat_of(enum shape best, enum shape second)
{
    if (best == SHAPE_FIVE)
        return THREAT_FIVE;
    if (best == SHAPE_OPEN_FOUR || second == SHAPE_FOUR)
        return THREAT_OPEN_FOUR;
    if (best == SHAPE_FOUR && second >= SHAPE_OPEN_THREE)
        return THREAT_FOUR_THREE;
    if (best == SHAPE_FOUR)
        return second >= SHAPE_OPEN_TWO ? THREAT_LINKED_FOUR : THREAT_LONE_FOUR;
    if (second >= SHAPE_OPEN_THREE)
        return THREAT_DOUBLE_THREE;
    return best >= SHAPE_OPEN_THREE ? THREAT_OPEN_THREE : 0;
}

/* Unpacks four shapes, strongest first, and returns them packed in that order. */
static uint32_t sort_shapes(uint32_t packed, uint8_t sorted[static DIRECTIONS])
{
    for (int i = 0; i < DIRECTIONS; i++, packed >>= SHAPE_BITS) {
        int at = i;
        for (; at > 0 && sorted[at - 1] < (packed & SHAPE_MASK); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = packed & SHAPE_MASK;
    }
    for (int i = 0; i < DIRECTIONS; i++)
        packed |= (uint32_t)sorted[i] << (i * SHAPE_BITS);
    return packed;
}

/*
 * The first mover's combo in renju. A cell that is or may be a foul is worth nothing to it, and
 * wins nothing by itself. But a four there still counts as a four, because the opponent's next mark
 * may make it legal, and a proof must allow for that.
 */
static struct combo renju_combo(const struct shapes *shapes, uint32_t packed)
{
    int counts[SHAPE_FOUL + 1] = {0};
    for (int i = 0; i < DIRECTIONS; i++)
        counts[packed >> (i * SHAPE_BITS) & SHAPE_MASK]++;
    if (counts[SHAPE_FIVE] > 0)
        return counts[SHAPE_FOUL] ? shapes->free_combos[SHAPE_FIVE] : shapes->free_combos[packed];

    int fours = counts[SHAPE_FOUR] + counts[SHAPE_OPEN_FOUR];
    if (counts[SHAPE_FOUL] > 0 || fours > 1)
        return (struct combo){0, THREAT_LONE_FOUR, LEGALITY_FORBIDDEN};
    if (counts[SHAPE_OPEN_THREE] + counts[SHAPE_WIDE_OPEN_THREE] > 1)
        return (struct combo){0, fours > 0 ? THREAT_LONE_FOUR : 0, LEGALITY_DOUBTFUL};
    return shapes->free_combos[packed];
}

void shapes_init(struct shapes *shapes)
{
    uint16_t count = 0;
    for (uint32_t packed = 0; packed < PACKED_SHAPES; packed++) {
        uint8_t sorted[DIRECTIONS];
        /* The sorted order is the smallest number of all orders, so it has come before the rest. */
        uint32_t first = sort_shapes(packed, sorted);
        if (first < packed) {
            shapes->free_combos[packed] = shapes->free_combos[first];
            shapes->renju_combos[packed] = shapes->renju_combos[first];
            continue;
        }
        if (sorted[0] < SHAPES) {
            memcpy(shapes->members[count], sorted, sizeof sorted);
            shapes->free_combos[packed] =
                (struct combo){count++, threat_of(sorted[0], sorted[1]), LEGALITY_ALLOWED};
        }
        shapes->renju_combos[packed] = renju_combo(shapes, packed);
    }
}
