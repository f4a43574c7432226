/*
 * Ultimate on bitboards. These functions check players' moves and run inside the search alike.
 *
 * The nine boards, and the nine squares of each, are numbered by rows from the bottom left. A set
 * of either is nine bits.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/rng.h"
#include "rules/board.h"

enum {
    ULTIMATE_BOARDS = 9,
    ULTIMATE_CELLS = 81,
    ULTIMATE_LINES = 8,
    ULTIMATE_ALL = 0777, /* the set of all nine */
    ULTIMATE_ANY = 9,    /* as a target: the mover has a free choice */
};

struct ultimate {
    uint16_t marks[2][ULTIMATE_BOARDS];
    uint16_t won[2];
    uint16_t closed;        /* won or full */
    uint8_t turn;           /* an enum mark */
    uint8_t target : 7;     /* the board of the next move, or ULTIMATE_ANY */
    bool counts_boards : 1; /* with no move left, the side with more won boards wins */
};

/* A board in the high four bits and a square in the low four, to spare the search a division. */
typedef uint8_t ultimate_move_t;

static const uint16_t ultimate_lines[ULTIMATE_LINES] = {0007, 0070, 0700, 0111,
                                                        0222, 0444, 0421, 0124};

/* Facts about each set of nine. Tables need no instruction that some processor lacks. */
struct ultimate_sets {
    uint16_t completions[ULTIMATE_ALL + 1]; /* the squares that make a line with two members */
    uint8_t sizes[ULTIMATE_ALL + 1];
    uint64_t members[ULTIMATE_ALL + 1]; /* each member's number in four bits, lowest first */
};
extern const struct ultimate_sets ultimate_sets;

static inline unsigned ultimate_completions(unsigned set)
{
    return ultimate_sets.completions[set];
}

static inline bool ultimate_has_line(unsigned set)
{
    return (ultimate_completions(set) & set) != 0;
}

static inline unsigned ultimate_size(unsigned set)
{
    return ultimate_sets.sizes[set];
}

/* Counted from 0. */
static inline unsigned ultimate_member(unsigned set, unsigned index)
{
    return (ultimate_sets.members[set] >> (4 * index)) & 15;
}

static inline ultimate_move_t ultimate_move(unsigned board, unsigned square)
{
    return (ultimate_move_t)(board << 4 | square);
}

static inline unsigned ultimate_board_of(ultimate_move_t move)
{
    return move >> 4;
}

static inline unsigned ultimate_square_of(ultimate_move_t move)
{
    return move & 15;
}

static inline cell_t ultimate_cell_of(ultimate_move_t move)
{
    unsigned board = ultimate_board_of(move);
    unsigned square = ultimate_square_of(move);
    return (cell_t)((board / 3 * 3 + square / 3) * 9 + board % 3 * 3 + square % 3);
}

static inline ultimate_move_t ultimate_move_at(cell_t cell)
{
    unsigned row = cell / 9;
    unsigned column = cell % 9;
    return ultimate_move(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
}

static inline struct ultimate ultimate_start(enum mark first)
{
    return (struct ultimate){.turn = (uint8_t)first, .target = ULTIMATE_ANY};
}

static inline unsigned ultimate_empty_squares(const struct ultimate *game, unsigned board)
{
    return ULTIMATE_ALL ^ (game->marks[MARK_X][board] | game->marks[MARK_O][board]);
}

/* How many moves have been made. */
static inline int ultimate_ply(const struct ultimate *game)
{
    unsigned empty = 0;
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
        empty += ultimate_size(ultimate_empty_squares(game, board));
    return ULTIMATE_CELLS - (int)empty;
}

/* The boards that the next move may be in. */
static inline unsigned ultimate_playable(const struct ultimate *game)
{
    return game->target == ULTIMATE_ANY ? ULTIMATE_ALL ^ game->closed : 1U << game->target;
}

/* Whether the last move won the game. */
static inline bool ultimate_is_won(const struct ultimate *game)
{
    return ultimate_has_line(game->won[!game->turn]);
}

static inline bool ultimate_is_over(const struct ultimate *game)
{
    return ultimate_is_won(game) || game->closed == ULTIMATE_ALL;
}

/* How many more boards `side` has won than the other side. */
static inline int ultimate_lead(const struct ultimate *game, unsigned side)
{
    return (int)ultimate_size(game->won[side]) - (int)ultimate_size(game->won[!side]);
}

/* Who has won a game that is over, or MARK_NONE. */
static inline enum mark ultimate_winner(const struct ultimate *game)
{
    if (ultimate_is_won(game))
        return mark_other(game->turn);
    int lead = game->counts_boards ? ultimate_lead(game, MARK_X) : 0;
    return lead > 0 ? MARK_X : lead < 0 ? MARK_O : MARK_NONE;
}

/* Lists the legal moves of a game that is not over, and returns their count. */
static inline int ultimate_moves(const struct ultimate *game,
                                 ultimate_move_t moves[static ULTIMATE_CELLS])
{
    int count = 0;
    for (unsigned boards = ultimate_playable(game); boards; boards &= boards - 1) {
        unsigned board = (unsigned)__builtin_ctz(boards);
        for (unsigned left = ultimate_empty_squares(game, board); left; left &= left - 1)
            moves[count++] = ultimate_move(board, (unsigned)__builtin_ctz(left));
    }
    return count;
}

static inline unsigned ultimate_random_square(const struct ultimate *game, unsigned board,
                                              struct rng *rng)
{
    unsigned empty = ultimate_empty_squares(game, board);
    return ultimate_member(empty, rng_below(rng, ultimate_size(empty)));
}

/* Any legal move of a game that is not over, each as likely as the next. */
static inline ultimate_move_t ultimate_random_move(const struct ultimate *game, struct rng *rng)
{
    if (game->target != ULTIMATE_ANY)
        return ultimate_move(game->target, ultimate_random_square(game, game->target, rng));

    unsigned before[ULTIMATE_BOARDS + 1] = {0}; /* the moves in all earlier boards */
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        unsigned open = ~game->closed >> board & 1;
        before[board + 1] =
            before[board] + open * ultimate_size(ultimate_empty_squares(game, board));
    }
    unsigned index = rng_below(rng, before[ULTIMATE_BOARDS]);
    unsigned board = 0;
    for (unsigned next = 1; next < ULTIMATE_BOARDS; next++)
        board += before[next] <= index;
    unsigned empty = ultimate_empty_squares(game, board);
    return ultimate_move(board, ultimate_member(empty, index - before[board]));
}

/* Makes a legal move for `side`, whose turn it must be. Returns whether it closed its board. */
static inline bool ultimate_place(struct ultimate *game, unsigned side, unsigned board,
                                  unsigned square)
{
    unsigned marks = game->marks[side][board] | 1U << square;
    game->marks[side][board] = (uint16_t)marks;
    bool wins = ultimate_has_line(marks);
    bool closes = wins || (marks | game->marks[!side][board]) == ULTIMATE_ALL;
    if (closes) {
        game->won[side] |= (unsigned)wins << board;
        game->closed |= 1U << board;
    }
    game->target = (uint8_t)(game->closed >> square & 1 ? ULTIMATE_ANY : square);
    game->turn = !side;
    return closes;
}

static inline void ultimate_play(struct ultimate *game, ultimate_move_t move)
{
    ultimate_place(game, game->turn, ultimate_board_of(move), ultimate_square_of(move));
}
