/* How the notations of plain text spell a move: ours, compact, columns and boards. */
#pragma once

#include "base/buffer.h"
#include "game/record/notation.h"
#include "rules/position.h"

/*
 * Plays the moves that one word holds: one in our notation, and any number in the others. The
 * failure names the move.
 */
enum error move_words_play(enum notation notation, const char *word, size_t length,
                           struct position *position);

/* Writes all the moves on one line, in any of these notations but ours. */
void move_words_write(enum notation notation, const struct position *position, struct buffer *text);

/* What a word could be, going by its letters and digits alone. */
enum word_shape {
    SHAPE_CELL = 1 << 0,    /* e5, 2:b3 or d */
    SHAPE_CELLS = 1 << 1,   /* h8i9j7 */
    SHAPE_COLUMNS = 1 << 2, /* 4453 or ddec */
    SHAPE_PAIR = 1 << 3,    /* 55, 5-5, ee or E5 */
    SHAPE_PAIRS = 1 << 4,   /* one pair, or several in a row */
};

/* All of those that apply. */
unsigned move_words_shapes(const char *word, size_t length);
