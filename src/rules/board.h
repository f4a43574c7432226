/* What all the games are made of: marks, cells, moves and lines. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The two sides come first, so that a mark can index an array of two. */
enum mark {
    MARK_X,
    MARK_O,
    MARK_NONE
};

/*
 * A cell, and so a move: (layer * height + row) * width + column, with a1 as 0. Games are stored in
 * these numbers, so they never change.
 */
typedef uint16_t cell_t;

enum {
    MAX_SIDE = 20,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_LINES = 13, /* that can pass through one cell, in three dimensions */
    NO_CELL = UINT16_MAX,
};

struct cells {
    int count;
    cell_t at[MAX_CELLS];
};

/* A straight run of cells, from one end to the other. */
struct line {
    int count;
    cell_t at[MAX_SIDE];
};

struct lines {
    int count;
    struct line at[MAX_LINES];
};

/* Why renju forbids a cell. Of several reasons, the first in this list is given. */
enum foul {
    FOUL_NONE,
    FOUL_OVERLINE,
    FOUL_DOUBLE_FOUR,
    FOUL_DOUBLE_THREE,
};

static inline bool cells_contain(const struct cells *cells, cell_t cell)
{
    for (int i = 0; i < cells->count; i++)
        if (cells->at[i] == cell)
            return true;
    return false;
}

static inline enum mark mark_other(enum mark mark)
{
    return mark == MARK_X ? MARK_O : MARK_X;
}

/* "x", "o", or NULL for MARK_NONE. */
static inline const char *mark_name(enum mark mark)
{
    static const char *const names[] = {"x", "o", 0};
    return names[mark];
}
