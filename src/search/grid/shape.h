/*
 * What a mark on an empty cell would make: a shape along each of its four lines, and the
 * combination of those. The names are gomoku's, and mean the same for any K: a four lacks one mark,
 * a three lacks two, and so on. An open shape can grow into one that a single reply cannot stop.
 *
 * The shapes follow the mode's rule. Where only exactly K wins, four marks that could only become
 * an overline are no four.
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
    SHAPES,
    SHAPE_FOUL = SHAPES, /* renju: an overline, or two fours on one line */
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

/* What the shapes on a cell tell about renju's fouls. */
enum legality {
    LEGALITY_ALLOWED,
    LEGALITY_DOUBTFUL, /* two open threes, which are a foul only if both can really be extended */
    LEGALITY_FORBIDDEN,
};

enum {
    DIRECTIONS = 4,
    SHAPE_BITS = 4,
    SHAPE_MASK = (1 << SHAPE_BITS) - 1,
    /* Four shapes in any order. */
    COMBOS = SHAPES * (SHAPES + 1) * (SHAPES + 2) * (SHAPES + 3) / 24,
    PACKED_SHAPES = 1 << (DIRECTIONS * SHAPE_BITS),
    SHAPE_CACHE_BITS = 17,
    /* Under the plain rule and up to this K, one look-up gives a line's shapes for both sides. */
    TABLED_CONNECT = 5,
    TABLED_BITS = 2 * TABLED_CONNECT - 1,
};

struct combo {
    uint16_t id; /* 0 for four dead lines */
    uint8_t threat;
    uint8_t legality;
};

struct shapes {
    int connect;
    enum rule rules[2];            /* for each side: renju's second mover plays by the plain rule */
    const struct combo *combos[2]; /* for each side, by its four shapes side by side */

    struct combo free_combos[PACKED_SHAPES];
    struct combo renju_combos[PACKED_SHAPES]; /* for the first mover */
    uint8_t members[COMBOS][DIRECTIONS];      /* a combo's shapes, strongest first */
    int tabled_connect;
    uint8_t tabled[1 << (2 * TABLED_BITS)];
    uint64_t cache[1 << SHAPE_CACHE_BITS]; /* lines that were seen lately, each with its shape */
};

/* Takes zeroed memory. */
void shapes_init(struct shapes *shapes);

/* It is cheap unless K has changed. */
void shapes_set_rules(struct shapes *shapes, struct mode mode, enum mark first);

/*
 * The next two functions look at the empty centre of 2K + 1 cells in a line. Each side has a bit
 * for each of its marks, and both have the bits of the cells that are off the board.
 */

/* X's shape in the low bits, and O's above them. */
uint8_t shapes_classify(struct shapes *shapes, uint32_t x, uint32_t o);

/* The cells where `side` would win next, after a mark on the centre. */
uint32_t shapes_completions(const struct shapes *shapes, enum mark side,
                            const uint32_t marks[static 2]);

/* Whether the table below serves a mode. */
static inline bool shapes_are_tabled(struct mode mode)
{
    return mode_rule(mode) == RULE_PLAIN && mode.connect <= TABLED_CONNECT;
}

/* As shapes_classify, but it takes only the 2K - 1 middle cells. */
static inline uint8_t shapes_look_up(const struct shapes *shapes, uint32_t x, uint32_t o)
{
    return shapes->tabled[x | o << TABLED_BITS];
}
