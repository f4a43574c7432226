/*
 * A gomoku game as PSQ and SGF give it: points counted from the top left, and perhaps no size or
 * rule. Each of those readers fills one in, and this turns it into a record.
 */
#pragma once

#include "game/record/record.h"

struct stone {
    int column, row; /* from 0 */
    int line;        /* of the file */
};

/* Arrays of two, and the winner, count the side that moved first as 0. */
struct stones {
    enum notation notation;
    int width, height; /* 0 if the file gives no size */
    int size_line;
    enum rule rule;
    bool has_rule;
    bool rule_is_stated; /* in a field that is meant for it, and not only hinted at */
    enum mark first;     /* unless the caller says otherwise */

    char players[2][RECORD_TAG_SIZE];
    bool has_result;
    int winner; /* -1 for a draw */
    enum ending ending;

    struct stone at[MAX_CELLS];
    int count;
};

/* Fails with ERR_BAD_RECORD when no board could hold another. */
enum error stones_add(struct stones *stones, struct stone stone);

enum error stones_read(const struct stones *stones, struct record_hints hints,
                       struct record *record);

struct stone stones_from_cell(struct mode mode, cell_t cell);
