/*
 * A board seen as its windows: every K cells in a line that one side could still fill. Placing and
 * lifting a mark keep the threats and the scores up to date, at any size and in any dimension.
 *
 * Side 0 is whoever moved first.
 */
#pragma once

#include "rules/position.h"

enum {
    MAX_WINDOWS = FLAT_STEPS * MAX_CELLS,
    MAX_CELL_WINDOWS = FLAT_STEPS * MAX_CONNECT,
    CELL_WORDS = (MAX_CELLS + 63) / 64,
    WEIGHED_GAPS = 4,
};

struct window {
    uint8_t marks[2];
    cell_t gaps; /* the XOR of its empty cells: when one is left, that cell */
    cell_t start;
    int16_t stride;
};

struct line_board {
    struct mode mode;
    int cells, empty;
    int turn;
    uint64_t key;
    bool taken[MAX_CELLS];
    uint8_t heights[MAX_SIDE]; /* the marks in each column */

    /* A threat is an empty cell that would complete a side's line. */
    uint8_t threats_at[2][MAX_CELLS];
    uint64_t threats[2][CELL_WORDS];
    int threat_count[2];

    int scores[2];                /* the weights of the windows that each side alone has marks in */
    int weights[MAX_CONNECT + 1]; /* by the count of those marks */
    int live_windows;             /* with none, the game is drawn */

    int window_count;
    struct window windows[MAX_WINDOWS];
    uint8_t through_count[MAX_CELLS];
    uint16_t through[MAX_CELLS][MAX_CELL_WINDOWS];
};

/* A weak player overlooks lines, and searches a board that lacks them. A zeroed one misses none. */
struct eyesight {
    double miss; /* the chance of overlooking an opponent's line on a flat diagonal */
    uint64_t seed;
};

/* `weights` are for a window that lacks one mark, two marks and so on. */
void line_board_init(struct line_board *board, const struct position *position,
                     const int weights[static WEIGHED_GAPS], struct eyesight eyesight);

/* The mark must not complete a line. */
void line_board_place(struct line_board *board, cell_t cell);

/* Undoes the last placing. */
void line_board_lift(struct line_board *board, cell_t cell);

/* What a mark there would add to the mover's score and take from the opponent's. */
int line_board_worth(const struct line_board *board, cell_t cell);

/* What a mark XORs into the board's key. */
static inline uint64_t line_board_key(int side, cell_t cell)
{
    return rng_next(&(struct rng){(uint64_t)(2 * cell + side) << 32});
}

static inline int line_board_lead(const struct line_board *board)
{
    return board->scores[board->turn] - board->scores[!board->turn];
}
