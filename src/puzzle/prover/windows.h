/*
 * A board of gomoku, renju or Qubic, seen as its windows: the runs of cells that would win. A
 * window is open to a side until the opponent has a mark in it. In renju the first mover's own mark
 * next to either end closes it too, as filling it would make an overline.
 */
#pragma once

#include "rules/position.h"

enum {
    WINDOW_MAX_LENGTH = 5,
    MAX_WINDOWS = 576, /* gomoku has 572 */
    MAX_WINDOW_CELLS = 256,
    WINDOW_WORDS = MAX_WINDOWS / 64,
};

struct window {
    uint8_t cells[WINDOW_MAX_LENGTH];
    uint8_t direction; /* in grid_steps */
};

struct window_list {
    uint16_t count;
    uint16_t at[4 * WINDOW_MAX_LENGTH];
};

struct windows {
    int length; /* of each */
    int cell_count;
    enum mark limited; /* the side that has fouls, or MARK_NONE */
    struct window at[MAX_WINDOWS];
    struct window_list through[MAX_WINDOW_CELLS];
    struct window_list beside[MAX_WINDOW_CELLS]; /* those that end next to a cell */

    struct grid grid;
    enum mark turn;
    int ply;
    uint64_t key;

    /* For each side and window. */
    uint8_t gaps[2][MAX_WINDOWS];    /* the cells that lack its mark */
    uint8_t closers[2][MAX_WINDOWS]; /* the marks that close it */

    /* For each side and number of gaps, the set of the open windows. */
    uint64_t open[2][WINDOW_MAX_LENGTH + 1][WINDOW_WORDS];
};

/* `board` must be zeroed. */
void windows_start(struct windows *board, struct mode mode, enum mark first);

void windows_play(struct windows *board, cell_t cell);
void windows_undo(struct windows *board, cell_t cell);

static inline bool windows_any(const struct windows *board, enum mark side, int gaps)
{
    uint64_t any = 0;
    for (int word = 0; word < WINDOW_WORDS; word++)
        any |= board->open[side][gaps][word];
    return any != 0;
}

/* Lists the windows that are open to `side` and have so many gaps. Returns their count. */
static inline int windows_list(const struct windows *board, enum mark side, int gaps,
                               const struct window *list[static MAX_WINDOWS])
{
    int count = 0;
    for (int word = 0; word < WINDOW_WORDS; word++)
        for (uint64_t left = board->open[side][gaps][word]; left; left &= left - 1)
            list[count++] = &board->at[word * 64 + __builtin_ctzll(left)];
    return count;
}

/* Lists a window's empty cells. */
static inline void windows_gaps(const struct windows *board, const struct window *window,
                                uint8_t gaps[static WINDOW_MAX_LENGTH])
{
    int count = 0;
    for (int i = 0; i < board->length; i++) {
        gaps[count] = window->cells[i];
        count += board->grid.at[window->cells[i]] == MARK_NONE;
    }
}
