/*
 * What the prover needs from a game: a board on which moves are made and taken back, and lists of
 * the moves that matter. Every proof rests on what is promised here. A move's score only decides
 * how soon it is tried.
 *
 * The attacker is the side that is to win, and `moves` is how many more moves it has for that.
 */
#pragma once

#include "rules/position.h"

/* Which attacks a search follows. A win is sure with any; only REACH_ALL shows that there is none.
 */
enum reach {
    REACH_DIRECT,  /* moves that threaten to win at once */
    REACH_THREATS, /* and those that threaten to win in two */
    REACH_ALL,
};

struct scored_move {
    cell_t cell;
    int16_t score;
};

enum {
    DEFENCE_NOT_NEEDED = -1
};

struct prover_game {
    enum reach least_reach; /* REACH_ALL if its lists are the same for every reach */
    uint64_t effort;        /* the nodes that it searches in about five milliseconds */

    size_t board_size;
    void (*start)(void *board, struct mode mode, enum mark first); /* `board` is zeroed */

    /* Returns false, and does nothing, if the move is a foul. It is never a winning move. */
    bool (*play)(void *board, cell_t cell);
    void (*undo)(void *board, cell_t cell);

    uint64_t (*key)(const void *board);

    /* No game from here lasts more plies than this. */
    int (*room)(const void *board);

    /* Whether the side to move has a move that wins the game. */
    bool (*wins_at_once)(const void *board);

    /* The next two return a count, and are called only if the side to move cannot win at once. */

    /* For the attacker, with `moves` at least 2. If any move wins in time, a listed one does. */
    int (*attacks)(const void *board, int moves, enum reach reach, struct scored_move *list);

    /*
     * For the defender. Every move that is left out loses in time. Returns DEFENCE_NOT_NEEDED if it
     * is plain that the attacker cannot win in time, as when the game is drawn.
     */
    int (*defences)(const void *board, int moves, enum reach reach, struct scored_move *list);

    /* How natural a legal move looks to a person, to choose among moves that prove equal. */
    int (*appeal)(const void *board, cell_t cell);
};

extern const struct prover_game prover_game_gravity;
extern const struct prover_game prover_game_ultimate;
extern const struct prover_game prover_game_windows; /* gomoku, renju and Qubic */
