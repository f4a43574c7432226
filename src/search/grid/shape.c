#include "search/grid/shape.h"

#include <stdbool.h>
#include <string.h>

#include "base/macros.h"

enum {
    ONE_LACKS = 4 /* the marks that a one is short of a win */
};

/* The cells around a centre that the other side and the edges leave free, and the marks in them. */
struct stretch {
    int first;
    int last;
    uint32_t marks;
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

static enum shape name_growth(struct growth growth)
{
    switch (growth.lacks) {
    case 1:
        return growth.ways > 1 ? SHAPE_OPEN_FOUR : SHAPE_FOUR;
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

static enum shape shape_of_stretch(struct shapes *shapes, struct stretch stretch);

static enum shape work_out(struct shapes *shapes, struct stretch stretch)
{
    int connect = shapes->connect;
    struct growth growth = {.lacks = connect};
    uint32_t gaps = 0;
    for (int start = stretch.first; start + connect - 1 <= stretch.last; start++) {
        uint32_t empty = (((1U << connect) - 1) << start) & ~stretch.marks;
        int lacks = __builtin_popcount(empty);
        if (lacks < growth.lacks)
            gaps = 0;
        if (lacks <= growth.lacks)
            gaps |= empty;
        growth.lacks = MIN(growth.lacks, lacks);
    }
    if (growth.lacks == connect)
        return SHAPE_DEAD;
    if (growth.lacks == 0)
        return SHAPE_FIVE;
    if (growth.lacks > ONE_LACKS)
        return growth.lacks < connect - 1 ? SHAPE_OPEN_ONE : SHAPE_ONE;

    for (; gaps; gaps &= gaps - 1) {
        struct stretch grown = stretch;
        grown.marks |= gaps & -gaps;
        growth.ways++;
        growth.open_ways += is_open(shape_of_stretch(shapes, grown));
    }
    return name_growth(growth);
}

/* Each arm of a stretch has a code of K bits: its marks, under a bit that gives its length. */
static enum shape shape_of_stretch(struct shapes *shapes, struct stretch stretch)
{
    int connect = shapes->connect;
    uint32_t lower = (stretch.marks & ((1U << connect) - 1)) >> stretch.first;
    uint32_t upper = stretch.marks >> connect | 1U << (stretch.last + 1 - connect);
    uint8_t *learnt = &shapes->learnt[upper << connect | lower];
    if (*learnt == 0)
        *learnt = (uint8_t)(work_out(shapes, stretch) + 1);
    return *learnt - 1;
}

static enum shape shape_of_side(struct shapes *shapes, uint32_t own, uint32_t blocked)
{
    int connect = shapes->connect;
    uint32_t centre = 1U << (connect - 1);
    struct stretch stretch = {
        .first = 31 - __builtin_clz((blocked & (centre - 1)) << 1 | 1),
        .last = connect - 1 + __builtin_ctz(blocked >> connect | centre),
    };
    stretch.marks = (own | centre) & ((2U << stretch.last) - (1U << stretch.first));
    return shape_of_stretch(shapes, stretch);
}

uint8_t shapes_classify(struct shapes *shapes, uint32_t x, uint32_t o)
{
    return (uint8_t)(shape_of_side(shapes, x, o) | shape_of_side(shapes, o, x) << SHAPE_BITS);
}

void shapes_set_connect(struct shapes *shapes, int connect)
{
    if (shapes->connect == connect)
        return;
    memset(shapes->learnt, 0, (size_t)1 << (2 * shapes->connect));
    shapes->connect = connect;
    if (connect > TABLED_CONNECT)
        return;
    uint32_t centre = 1U << (connect - 1);
    for (uint32_t o = 0; o < centre << connect; o++)
        for (uint32_t x = 0; x < centre << connect; x++)
            if (!((x | o) & centre))
                shapes->tabled[x | o << TABLED_BITS] = shapes_classify(shapes, x, o);
}

static uint16_t threat_of(enum shape best, enum shape second)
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

void shapes_init(struct shapes *shapes)
{
    uint16_t count = 0;
    for (uint32_t packed = 0; packed < COUNT_OF(shapes->combos); packed++) {
        uint8_t sorted[DIRECTIONS];
        /* The sorted order is the smallest number of all orders, so it has come before the rest. */
        uint32_t first = sort_shapes(packed, sorted);
        if (first < packed) {
            shapes->combos[packed] = shapes->combos[first];
        } else if (sorted[0] < SHAPES) {
            memcpy(shapes->members[count], sorted, sizeof sorted);
            shapes->combos[packed] = (struct combo){count++, threat_of(sorted[0], sorted[1])};
        }
    }
}
