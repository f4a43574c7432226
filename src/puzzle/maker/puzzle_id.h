/* A puzzle's id. People share links and tries are stored, so what this computes never changes. */
#pragma once

#include "puzzle/puzzle.h"

/*
 * A hash of the mode, the marks of the side to move and of its opponent, and in Ultimate the cells
 * that may be played. It is the same under every symmetry of the game: 2 in gravity, 192 in Qubic,
 * and 8 on other square boards.
 */
void puzzle_id(const struct position *position, char id[static PUZZLE_ID_SIZE]);

/* A hash that is equal for positions with one id, and in five in a row for shifted copies too. */
uint64_t puzzle_shape(const struct position *position);
