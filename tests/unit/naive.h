/* Every game's rules written the slow and obvious way, from the moves alone, to check the real
 * ones. */
#pragma once

#include "rules/position.h"

struct naive {
    enum mark marks[MAX_CELLS];
    bool legal[MAX_CELLS];
    bool in_line[MAX_CELLS]; /* the cells of the lines that ended the game */
    struct outcome outcome;
};

/* Reads only the position's mode, first side and moves. Returns false for a family that it lacks.
 */
bool naive_judge(const struct position *position, struct naive *naive);
