#include "puzzle/prover/windows.h"

#include <assert.h>
#include <string.h>

/* The cell so many steps from another, or NO_CELL off the board. */
static cell_t cell_along(struct mode mode, int from, struct step step, int steps)
{
    int column = from % mode.width + steps * step.column;
    int row = from / mode.width % mode.height + steps * step.row;
    int layer = from / mode.width / mode.height + steps * step.layer;
    if (column < 0 || column >= mode.width || row < 0 || row >= mode.height || layer < 0 ||
        layer >= mode.layers)
        return NO_CELL;
    return (cell_t)((layer * mode.height + row) * mode.width + column);
}

static void add_window(struct windows *board, struct mode mode, int index, int from, int direction)
{
    assert(index < MAX_WINDOWS);
    board->at[index].direction = (uint8_t)direction;
    for (int i = -1; i <= board->length; i++) {
        cell_t cell = cell_along(mode, from, grid_steps[direction], i);
        if (cell == NO_CELL)
            continue;
        bool is_inside = i >= 0 && i < board->length;
        struct window_list *list = is_inside ? &board->through[cell] : &board->beside[cell];
        list->at[list->count++] = (uint16_t)index;
        if (is_inside)
            board->at[index].cells[i] = (uint8_t)cell;
    }
    for (int side = 0; side < 2; side++) {
        board->gaps[side][index] = (uint8_t)board->length;
        board->open[side][board->length][index / 64] |= 1ULL << index % 64;
    }
}

void windows_start(struct windows *board, struct mode mode, enum mark first)
{
    board->length = mode.connect;
    board->cell_count = mode_cell_count(mode);
    board->limited = mode_rule(mode) == RULE_RENJU ? first : MARK_NONE;
    board->turn = first;
    memset(board->grid.at, MARK_NONE, sizeof board->grid.at);
    int count = 0;
    for (int cell = 0; cell < board->cell_count; cell++)
        for (int direction = 0; direction < MAX_LINES; direction++)
            if (cell_along(mode, cell, grid_steps[direction], board->length - 1) != NO_CELL)
                add_window(board, mode, count++, cell, direction);
}

/* Adds to a window's gaps and closers for one side, and moves it to the set where it belongs. */
static inline void adjust(struct windows *board, enum mark side, unsigned window, int more_gaps,
                          int more_closers)
{
    int gaps = board->gaps[side][window];
    int closers = board->closers[side][window];
    board->open[side][gaps][window / 64] ^= (uint64_t)(closers == 0) << window % 64;
    gaps += more_gaps;
    closers += more_closers;
    board->open[side][gaps][window / 64] ^= (uint64_t)(closers == 0) << window % 64;
    board->gaps[side][window] = (uint8_t)gaps;
    board->closers[side][window] = (uint8_t)closers;
}

/* Counts a mark in (`sign` 1) or out (-1). */
static inline void count_mark(struct windows *board, enum mark side, cell_t cell, int sign)
{
    const struct window_list *through = &board->through[cell];
    for (int i = 0, count = through->count; i < count; i++) {
        adjust(board, side, through->at[i], -sign, 0);
        adjust(board, mark_other(side), through->at[i], 0, sign);
    }
    const struct window_list *beside = &board->beside[cell];
    for (int i = 0; side == board->limited && i < beside->count; i++)
        adjust(board, side, beside->at[i], 0, sign);
    board->key ^= rng_next(&(struct rng){2U * cell + side});
    board->ply += sign;
    board->turn = mark_other(board->turn);
}

void windows_play(struct windows *board, cell_t cell)
{
    board->grid.at[cell] = (uint8_t)board->turn;
    count_mark(board, board->turn, cell, 1);
}

void windows_undo(struct windows *board, cell_t cell)
{
    board->grid.at[cell] = MARK_NONE;
    count_mark(board, mark_other(board->turn), cell, -1);
}
