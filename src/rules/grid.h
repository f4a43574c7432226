/* K in a row on a board of any size, flat or in layers. Other families are built from its parts. */
#pragma once

#include <stdbool.h>

#include "base/rng.h"
#include "rules/board.h"

struct position;

struct grid {
    uint8_t at[MAX_CELLS]; /* an enum mark for each cell */
};

/* These fit the slots of the same names in struct rules. */
void grid_start(struct position *position);
enum mark grid_mark_at(const struct position *position, cell_t cell);
void grid_legal_moves(const struct position *position, struct cells *legal);
struct outcome grid_play(struct position *position, cell_t cell, enum mark mover);
void grid_winning_lines(const struct position *position, struct lines *lines);
enum mark grid_play_out(const struct position *position, struct rng *rng);

/* An unbroken row of one side's marks. */
struct grid_run {
    enum mark mark;
    int length;
    int blocked_ends; /* 0 to 2: the ends that touch the opponent's marks */
};

typedef bool grid_judge(const struct position *position, struct grid_run run);

/* As grid_play and grid_winning_lines, for a game in which `wins` says which runs win. */
struct outcome grid_play_by(struct position *position, cell_t cell, enum mark mover,
                            grid_judge *wins);
void grid_winning_lines_by(const struct position *position, struct lines *lines, grid_judge *wins);

/*
 * Fills a new position with marks, alternating from its first side, in an order that need not be a
 * legal game: a forbidden cell, or a line that a later mark undoes, is no fault. Its outcome is
 * that of the final board. The cells must be different, and on the board.
 */
void grid_set_up(struct position *position, const struct cells *marks);

/* Puts a mark on a cell, and returns whether it makes K or more in a row. */
bool grid_place(struct position *position, cell_t cell, enum mark mark);

/* From one cell of a line to the next. */
struct step {
    int8_t column, row, layer;
};

enum {
    FLAT_STEPS = 4
};

/* One step for each direction, without its reverse. The first FLAT_STEPS stay in a layer. */
extern const struct step grid_steps[MAX_LINES];
