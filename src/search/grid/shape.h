/*
 * What a mark on an empty cell would make: a shape along each of its four lines, and the
 * combination of those. The names are gomoku's, and mean the same for any K: a four lacks one mark,
 * a three lacks two, and so on. An open shape can grow into one that a single reply cannot stop.
 */
#pragma once

#include <stdint.h>

#include "rules/mode.h"

/* Weakest first. A wide shape has more ways to grow than its plain form. */
enum shape {
    SHAPE_DEAD, /* no room for K in a row */
    SHAPE_ONE,
    SHAPE_OPEN_ONE,
    SHAPE_TWO,
    SHAPE_WIDE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_WIDE_OPEN_TWO,
    SHAPE_WIDEST_OPEN_TWO,
    SHAPE_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_WIDE_OPEN_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_FIVE,
    SHAPES
};

/* The most that a cell's four shapes add up to. Each is a bit, so that a mask can hold several. */
enum threat {
    THREAT_OPEN_THREE = 1 << 0,
    THREAT_DOUBLE_THREE = 1 << 1,
    THREAT_LONE_FOUR = 1 << 2,
    THREAT_LINKED_FOUR = 1 << 3, /* with an open two or a three, which can carry the attack on */
    THREAT_FOUR_THREE = 1 << 4,
    THREAT_OPEN_FOUR = 1 << 5, /* or two fours */
    THREAT_FIVE = 1 << 6,
    THREAT_ANY_FOUR =
        THREAT_LONE_FOUR | THREAT_LINKED_FOUR | THREAT_FOUR_THREE | THREAT_OPEN_FOUR | THREAT_FIVE,
};

enum {
    DIRECTIONS = 4,
    SHAPE_BITS = 4,
    SHAPE_MASK = (1 << SHAPE_BITS) - 1,
    /* Four shapes in any order. */
    COMBOS = SHAPES * (SHAPES + 1) * (SHAPES + 2) * (SHAPES + 3) / 24,
    /* Up to this K, one look-up gives a line's shapes for both sides. */
    TABLED_CONNECT = 5,
    TABLED_BITS = 2 * TABLED_CONNECT - 1,
};

struct combo {
    uint16_t id; /* 0 for four dead lines */
    uint16_t threat;
};

struct shapes {
    int connect;
    struct combo combos[1 << (DIRECTIONS * SHAPE_BITS)]; /* by four shapes side by side */
    uint8_t members[COMBOS][DIRECTIONS];                 /* a combo's shapes, strongest first */
    uint8_t tabled[1 << (2 * TABLED_BITS)];
    uint8_t learnt[1 << (2 * MAX_CONNECT)]; /* a shape plus 1, filled in as lines turn up */
};

/* Takes zeroed memory. */
void shapes_init(struct shapes *shapes);

/* Costs nothing if K is the same as before. */
void shapes_set_connect(struct shapes *shapes, int connect);

uint8_t shapes_classify(struct shapes *shapes, uint32_t x, uint32_t o);

/*
 * The shapes at the empty centre of 2K - 1 cells: X's in the low bits, and O's above them. `x` and
 * `o` have a bit for each mark, and both have the bits of cells that are off the board.
 */
static inline uint8_t shapes_of_line(struct shapes *shapes, int connect, uint32_t x, uint32_t o)
{
    if (connect <= TABLED_CONNECT)
        return shapes->tabled[x | o << TABLED_BITS];
    return shapes_classify(shapes, x, o);
}
