/*
 * A review: what the engine found in each position of a game, and the verdicts that follow from
 * that. reviewer.h fills one in, from the last move to the first. Nothing here searches, so a
 * stored review reads the same whatever becomes of the engines. No I/O.
 */
#pragma once

#include "search/search.h"

enum {
    REVIEW_ID_SIZE = 16 + 1,
    REVIEW_LINE_PLIES = 12,
    NO_TURNING_POINT = -1,

    /* Values are in thousandths, and reach either end only on a proof. */
    VALUE_WON = 1000,

    /* Two searches of one position can differ by a tenth or two, so smaller drops are no fault. */
    MISTAKE_DROP = 300,
    BLUNDER_DROP = 600,
};

/* What a position or a move is worth to the side that moves. */
struct worth {
    int value;
    enum proof proven;
};

struct finding {
    struct worth worth;

    /*
     * How much of that value a search cannot see, as when the proof comes from a book. It is not
     * held against a move that is only estimated.
     */
    int unseen;

    int line_count; /* 0 only where the game is over */
    cell_t line[REVIEW_LINE_PLIES];
};

enum move_verdict {
    VERDICT_OPENING, /* placed to set the game up, and not to win it */
    VERDICT_BEST,
    VERDICT_SOUND,
    VERDICT_MISS, /* it gave up a forced win, but does not stand to lose */
    VERDICT_MISTAKE,
    VERDICT_BLUNDER,
};

/* It holds no pointers, so assignment copies it. */
struct review {
    char id[REVIEW_ID_SIZE]; /* a hash of `game` and `opening_plies` */
    struct position game;    /* after the last move */
    int opening_plies;
    int done;                               /* moves, counted from the end */
    struct finding findings[MAX_CELLS + 1]; /* by ply: after the last move, and before each done */
};

/*
 * Fails with ERR_BAD_REQUEST for a game with no move. In one that was lost on the board the last
 * two moves are never part of the opening, so that the loser has one to be judged by.
 */
enum error review_start(struct review *review, const struct position *game, int opening_plies);

/* Whether text has the form of an id. */
bool review_id_is_valid(const char *id);

bool review_is_finished(const struct review *review);

/* Whether move number `ply`, counted from 0, is done. */
bool review_has_move(const struct review *review, int ply);

/* The same worth for the other side. */
struct worth worth_reversed(struct worth worth);

/*
 * What any move at a ply that is done is worth, given the position after it. It is never more than
 * the position before it.
 */
struct worth review_worth_of(const struct review *review, int ply, cell_t move, struct worth after);

/* The same for the game's own move. */
struct worth review_move_worth(const struct review *review, int ply);

/*
 * The ply of the loser's decisive move: the one that cost most, from the last time that the loser
 * was still in the game. NO_TURNING_POINT unless the review is finished and a side lost on the
 * board.
 */
int review_turning_point(const struct review *review);

/* For a move that is done. `turning_point` is the review's. */
enum move_verdict review_verdict(const struct review *review, int ply, int turning_point);

/* The same for a move that might have been played in its place. */
enum move_verdict review_verdict_instead(const struct review *review, int ply, cell_t move,
                                         struct worth worth);
