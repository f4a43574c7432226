/*
 * Numbers what an empty cell sees along one line: four cells each way, each empty, marked or off
 * the board. A line and its mirror image have the same number, and a line with no mark has 0.
 */
#pragma once

#include <string.h>

#include "search/grid/field.h"

enum {
    PATTERN_ARM = 4,
    ARM_PATTERNS = 1 + 3 + 9 + 27 + 81, /* by how many of its cells are on the board */
    PATTERNS = ARM_PATTERNS * (ARM_PATTERNS + 1) / 2,
    PATTERN_BITS = 2 * PATTERN_ARM + 1,
};

struct line_patterns {
    /* For X and for O, by X's bits with O's above them, less those of the empty centre. */
    uint16_t numbers[1 << (4 * PATTERN_ARM)][2];
    uint8_t without_centre[1 << PATTERN_BITS];
};

void line_patterns_init(struct line_patterns *patterns);

/* One line through an empty cell, as X sees it and as O does. */
static inline void line_patterns_read(const struct line_patterns *patterns,
                                      const struct field *field, int cell, int way,
                                      uint16_t numbers[static 2])
{
    const uint64_t *line = field->lines[field->places[cell].line[way]];
    int from = field->places[cell].bit[way] - PATTERN_ARM;
    unsigned x = patterns->without_centre[(line[MARK_X] >> from) % (1 << PATTERN_BITS)];
    unsigned o = patterns->without_centre[(line[MARK_O] >> from) % (1 << PATTERN_BITS)];
    memcpy(numbers, patterns->numbers[x | o << (2 * PATTERN_ARM)], sizeof(uint16_t[2]));
}
