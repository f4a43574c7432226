/*
 * Gravity on bitboards, for the solver. The bits run up each column in turn, with a spare bit above
 * it. Everything is inlined, so that code for a constant shape has its numbers folded in.
 */
#pragma once

#include "rules/position.h"

#define FOLDED static inline __attribute__((always_inline))

enum {
    MAX_LANES = 16 /* one for each column of the widest board that fits */
};

struct board_shape {
    int width, height, connect;
    uint64_t bottom, cells;
    uint64_t uppers; /* the top row, and every second row down from it */
};

/* A position. A side's threats are the empty cells that would complete a line of its marks. */
struct stacks {
    uint64_t own, taken;       /* `own` is the mover's */
    uint64_t threats, dangers; /* the mover's threats, and the opponent's */
    int empty;
};

FOLDED struct board_shape stacks_shape(int width, int height, int connect)
{
    uint64_t all = UINT64_MAX >> (64 - width * (height + 1));
    uint64_t column = (UINT64_C(1) << height) - 1;
    uint64_t bottom = all / (2 * column + 1);
    uint64_t uppers = column & UINT64_C(0x5555555555555555) << (height + 1) % 2;
    return (struct board_shape){width, height, connect, bottom, bottom * column, bottom * uppers};
}

/* Connect Four. */
#define STANDARD_SHAPE stacks_shape(7, 6, 4)

FOLDED bool stacks_is_standard(struct board_shape shape)
{
    return shape.width == 7 && shape.height == 6 && shape.connect == 4;
}

FOLDED struct board_shape stacks_shape_of(struct mode mode)
{
    return stacks_shape(mode.width, mode.height, mode.connect);
}

FOLDED uint64_t stacks_column(struct board_shape shape, int column)
{
    return ((UINT64_C(1) << shape.height) - 1) << column * (shape.height + 1);
}

FOLDED uint64_t stacks_bit_of(struct board_shape shape, cell_t cell)
{
    return UINT64_C(1) << (cell % shape.width * (shape.height + 1) + cell / shape.width);
}

/* The cell of the lowest of `bits`. */
FOLDED cell_t stacks_cell_of(struct board_shape shape, uint64_t bits)
{
    int bit = __builtin_ctzll(bits);
    return (cell_t)(bit % (shape.height + 1) * shape.width + bit / (shape.height + 1));
}

/* The cells, empty or not, with `connect` - 1 marks in line around them, `step` bits apart. */
FOLDED uint64_t completions_along(uint64_t marks, int step, int connect)
{
    uint64_t after[MAX_CONNECT];
    after[0] = UINT64_MAX;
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

FOLDED uint64_t stacks_completions(struct board_shape shape, uint64_t marks)
{
    return shape.cells & (completions_along(marks, 1, shape.connect) |
                          completions_along(marks, shape.height, shape.connect) |
                          completions_along(marks, shape.height + 1, shape.connect) |
                          completions_along(marks, shape.height + 2, shape.connect));
}

/* The first cell of each line that lies within `cells`, `step` bits apart. */
FOLDED uint64_t stacks_line_starts(uint64_t cells, int step, int connect)
{
    if (connect == 4) {
        cells &= cells >> step;
        return cells & cells >> 2 * step;
    }
    for (int count = 1; count < connect; count++)
        cells &= cells >> step;
    return cells;
}

/* The cells of the lines that begin at `starts`. */
FOLDED uint64_t stacks_line_cells(uint64_t starts, int step, int connect)
{
    if (connect == 4) {
        starts |= starts << step;
        return starts | starts << 2 * step;
    }
    for (int count = 1; count < connect; count++)
        starts |= starts << step;
    return starts;
}

FOLDED uint64_t lines_along(uint64_t cells, int step, int connect)
{
    return stacks_line_cells(stacks_line_starts(cells, step, connect), step, connect);
}

/* The cells of every line that lies within `cells`. */
FOLDED uint64_t stacks_lines(struct board_shape shape, uint64_t cells)
{
    return lines_along(cells, 1, shape.connect) | lines_along(cells, shape.height, shape.connect) |
           lines_along(cells, shape.height + 1, shape.connect) |
           lines_along(cells, shape.height + 2, shape.connect);
}

FOLDED uint64_t stacks_playable(struct board_shape shape, struct stacks stacks)
{
    return (stacks.taken + shape.bottom) & shape.cells;
}

/* The moves after which the opponent cannot win at once. */
FOLDED uint64_t stacks_safe_moves(struct board_shape shape, struct stacks stacks)
{
    uint64_t moves = stacks_playable(shape, stacks);
    uint64_t blocks = moves & stacks.dangers;
    uint64_t allowed = blocks ? blocks : moves;
    return blocks & (blocks - 1) ? 0 : allowed & ~(stacks.dangers >> 1);
}

/* As stacks_after, for a caller that knows what threats the move leaves its side with. */
FOLDED struct stacks stacks_with(struct stacks stacks, uint64_t move, uint64_t threats)
{
    return (struct stacks){
        .own = stacks.own ^ stacks.taken,
        .taken = stacks.taken | move,
        .threats = stacks.dangers & ~move,
        .dangers = threats,
        .empty = stacks.empty - 1,
    };
}

FOLDED struct stacks stacks_after(struct board_shape shape, struct stacks stacks, uint64_t move)
{
    uint64_t threats = stacks_completions(shape, stacks.own | move) & ~(stacks.taken | move);
    return stacks_with(stacks, move, threats);
}

/* In each column, the cells under the lowest of `ends`: all of them, if it has none. */
FOLDED uint64_t stacks_below(struct board_shape shape, uint64_t ends)
{
    ends |= shape.bottom << shape.height;
    return (ends - shape.bottom) & ~ends;
}

static inline uint64_t stacks_mirror(struct board_shape shape, uint64_t cells)
{
    uint64_t mirrored = 0;
    for (int column = 0; column < shape.width; column++, cells >>= shape.height + 1)
        mirrored = mirrored << (shape.height + 1) | (cells & stacks_column(shape, 0));
    return mirrored;
}

static inline struct stacks stacks_of(struct board_shape shape, const struct position *position)
{
    struct stacks stacks = {.empty = shape.width * shape.height};
    for (int ply = 0; ply < position->moves.count; ply++)
        stacks = stacks_after(shape, stacks, stacks_bit_of(shape, position->moves.at[ply]));
    return stacks;
}
