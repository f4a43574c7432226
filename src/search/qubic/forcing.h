/*
 * Finds wins in Qubic by a run of threes, each of which leaves the defender one move, that ends in
 * two threes at once. The defender never has a choice, so a run is a proof.
 */
#pragma once

#include "search/lines/line_search.h"

enum {
    QUBIC_CELLS = 64,
    QUBIC_LINES = 76,
    FORCING_FAILURES = 1 << 16,
};

/* A bit for each of the board's windows. */
typedef uint64_t line_set __attribute__((vector_size(16)));

struct forcing {
    uint64_t cells_of[QUBIC_LINES];
    line_set lines_through[QUBIC_CELLS];

    /* Part of a position's key. The low byte is a length up to which it has no winning run. */
    uint64_t failures[FORCING_FAILURES];
};

/* Call after each line_board_init. */
void forcing_prepare(struct forcing *forcing, const struct line_board *board);

/* A win for the side to move with at most `length` forcing moves before the one that ends it. */
struct line_win forcing_find(struct forcing *forcing, const struct line_board *board, int length,
                             struct budget *budget);
