/* A puzzle: a position from a game, in which the side to move can force a win. No I/O. */
#pragma once

#include "rules/position.h"

enum {
    PUZZLE_ID_SIZE = 8,    /* seven lower-case letters and digits, and a NUL */
    PUZZLE_MAX_PLIES = 25, /* of the longest win */
};

/* What the solution turns on. Its name gives some of the answer away. */
enum theme {
    THEME_NONE,
    THEME_WIN_IN_ONE,
    THEME_DOUBLE_THREAT,   /* one move makes two threats, and only one can be met */
    THEME_STACKED_THREATS, /* gravity: the forced block opens the winning cell above it */
    THEME_FORCING_RUN,     /* every move threatens to win at once */
    THEME_RUN_OF_FOURS,    /* the same, with five in a row */
    THEME_OPEN_FOUR,       /* four in a row that can become five at either end */
    THEME_FOUR_THREE,      /* a four and an open three with one move */
    THEME_FORCED_FOUL,     /* renju: the only block is forbidden */
    THEME_COUNTERATTACK,   /* the first move both blocks a threat and attacks */
    THEME_QUIET_MOVE,      /* the first move makes no direct threat */
    THEME_ZUGZWANG,        /* nothing is threatened, but every move that is left loses */
    THEME_SACRIFICE,       /* Ultimate: the opponent is handed a small board */
    THEME_COUNT,
};

struct puzzle {
    char id[PUZZLE_ID_SIZE]; /* from the position alone, and the same for its mirror images */
    struct mode mode;
    enum mark first;
    const char *moves; /* that lead to its position, separated by spaces; borrowed */
    int plies;         /* of the quickest win against the longest defence: 1, 3, 5 and so on */
    enum theme theme;
    int rating; /* to start from */
};

/* "win_in_one", "double_threat" and so on, or NULL for THEME_NONE. */
const char *theme_name(enum theme theme);

/* The position to solve. The solver is its side to move. */
void puzzle_position(const struct puzzle *puzzle, struct position *position);
