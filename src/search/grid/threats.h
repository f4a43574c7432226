/* Forcing play. Every win that is reported here is certain, and no defence is left out. */
#pragma once

#include "search/budget.h"
#include "search/grid/field.h"

enum {
    REFUTATIONS = 1 << 15
};

/* A win for the side to move, in at most `plies`. There is none if that is 0. */
struct forced_win {
    int plies;
    cell_t move;
};

/* Positions where no run of fours wins, so that a long search of them repeats nothing. */
struct refutations {
    uint64_t keys[REFUTATIONS];
};

/* A win that the shapes show without a search. */
struct forced_win threats_plain_win(const struct field *field);

/* Looks for a win by fours that each lead to the next. Quick enough for every leaf. */
struct forced_win threats_linked_fours(struct field *field, struct budget *budget);

/* Tries every run of fours, the shorter ones first. */
struct forced_win threats_all_fours(struct field *field, struct refutations *refutations,
                                    struct budget *budget);

/*
 * Every empty cell, unless the other side could make an open four: then the moves that stop that,
 * and the mover's fours. Some may be forbidden. Neither side may have a five to make.
 */
struct cell_set threats_sound_moves(const struct field *field);

/*
 * The cell where the other side would make a five, or else an open four, which it must have. If
 * that move is forbidden, any legal move, or NO_CELL.
 */
cell_t threats_last_resort(const struct field *field);
