/* The puzzles that are built into the program. A stock never changes, so threads may share one. */
#pragma once

#include "puzzle/puzzle.h"

/* Puzzles by index. They belong to the stock. */
struct puzzle_list {
    const struct puzzle *at;
    int count;
};

struct stock;

struct stock *stock_create(void);
void stock_destroy(struct stock *stock);

/* Mode after mode, and by id within each. A release may change an index, so store only ids. */
struct puzzle_list stock_all(const struct stock *stock);

/* Empty for a mode that has no puzzles. */
struct puzzle_list stock_of_mode(const struct stock *stock, struct mode mode);

/* Returns NULL when there is none. */
const struct puzzle *stock_find(const struct stock *stock, const char *id);

/* Adds a puzzle's line, as the stock's files have it. X must be its first mover. */
void stock_write(const struct puzzle *puzzle, struct buffer *text);
