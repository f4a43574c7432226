/* Every game's rules, written the slow and obvious way, to check the real ones. */
#pragma once

#include "rules/position.h"

struct naive {
    enum mark marks[MAX_CELLS];
    bool legal[MAX_CELLS];
    bool in_line[MAX_CELLS]; /* the cells of the lines that ended the game */
    enum foul fouls[MAX_CELLS];
    struct outcome outcome;
};

/* Reads only the position's mode, first side and moves. Returns false for rules that it lacks. */
bool naive_judge(const struct position *position, struct naive *naive);

/* The foul that `first` would commit on an empty cell of a renju board. It restores `marks`. */
enum foul naive_foul(enum mark marks[static MAX_CELLS], int cell, enum mark first);
