#include "search/grid/patterns/line_patterns.h"

enum {
    ARM_MASK = (1 << PATTERN_ARM) - 1,
    LINE_BITS = 2 * PATTERN_ARM,
};

/* Takes an arm's bits, the nearest cell lowest. Off the board, both sides have a bit. */
static int arm_number(unsigned own, unsigned other)
{
    int number = 0;
    for (int at = 0; at < PATTERN_ARM && !((own & other) >> at & 1); at++)
        number = 3 * number + 1 + (int)(own >> at & 1) + 2 * (int)(other >> at & 1);
    return number;
}

static unsigned reversed(unsigned arm)
{
    return (arm & 1) << 3 | (arm & 2) << 1 | (arm & 4) >> 1 | (arm & 8) >> 3;
}

void line_patterns_init(struct line_patterns *patterns)
{
    for (unsigned bits = 0; bits < COUNT_OF(patterns->without_centre); bits++)
        patterns->without_centre[bits] = (uint8_t)((bits & ARM_MASK) | (bits >> 1 & ~ARM_MASK));
    for (unsigned bits = 0; bits < COUNT_OF(patterns->numbers); bits++) {
        unsigned own = bits % (1 << LINE_BITS);
        unsigned other = bits >> LINE_BITS;
        int below = arm_number(reversed(own), reversed(other));
        int above = arm_number(own >> PATTERN_ARM, other >> PATTERN_ARM);
        int high = MAX(below, above);
        int number = own == other ? 0 : high * (high + 1) / 2 + MIN(below, above);
        patterns->numbers[bits][MARK_X] = (uint16_t)number;
        patterns->numbers[other | own << LINE_BITS][MARK_O] = (uint16_t)number;
    }
}
