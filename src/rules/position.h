/* A game's moves and the board that they make, for any mode. No I/O. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/rng.h"
#include "rules/board.h"
#include "rules/grid.h"
#include "rules/mode.h"
#include "rules/ultimate.h"

/* Why a game is over. The rules give those before ENDING_RESIGN; players and clocks, the rest. */
enum ending {
    ENDING_NONE,
    ENDING_LINE,
    ENDING_NO_MOVES,
    ENDING_REPETITION,
    ENDING_MOVE_LIMIT,
    ENDING_MOST_BOARDS,
    ENDING_RESIGN,
    ENDING_TIMEOUT,
    ENDING_AGREEMENT,
};

struct outcome {
    enum ending ending;
    enum mark winner; /* MARK_NONE in a draw, and while the game goes on */
};

/* It holds no pointers, so assignment copies it. */
struct position {
    struct mode mode;
    enum mark first;
    struct outcome outcome;
    struct cells moves; /* everything else is derived from these */
    union {
        struct ultimate ultimate;
        struct grid grid;
    } state; /* the family's own */
};

/* The small boards of a game that has them. */
struct sub_boards {
    char rows[3][4];    /* from the top: '.' open, 'x' or 'o' won, '=' drawn */
    struct lines lines; /* one for each board that is won */
};

struct fouls {
    struct cells cells;
    enum foul reasons[MAX_CELLS]; /* in the same order */
};

/* "line", "no_moves" and so on, or NULL for ENDING_NONE. */
const char *ending_name(enum ending ending);

/* "overline", "double_four" or "double_three", or NULL for FOUL_NONE. */
const char *foul_name(enum foul foul);

/* The same for a sentence: "an overline", "a double four". */
const char *foul_phrase(enum foul foul);

void position_start(struct position *position, struct mode mode, enum mark first);

/* Starts a position and plays a list separated by spaces or commas. The detail names a bad move. */
enum error position_read(struct position *position, struct mode mode, enum mark first,
                         const char *moves);

/* Reads a move as people type it. Fails with ERR_BAD_CELL. It does not check that it is legal. */
enum error position_parse_move(const struct position *position, const char *text, cell_t *cell);

/* Plays a move, or fails with ERR_GAME_OVER or the rule that it breaks, and changes nothing. */
enum error position_play(struct position *position, cell_t cell);

/* Plays a move that came from position_legal_moves, with no check. */
void position_play_legal(struct position *position, cell_t cell);

/* Takes back every move after the first `ply`. */
void position_rewind(struct position *position, int ply);

/* Who makes move number `ply`, counted from 0. */
static inline enum mark position_mover(const struct position *position, int ply)
{
    return ply % 2 == 0 ? position->first : mark_other(position->first);
}

/* The side to move, or the side that would be if the game were not over. */
static inline enum mark position_turn(const struct position *position)
{
    return position_mover(position, position->moves.count);
}

enum mark position_mark_at(const struct position *position, cell_t cell);

/* None once the game is over. */
void position_legal_moves(const struct position *position, struct cells *legal);

/* Every whole run that ended the game. None unless it ended with ENDING_LINE. */
void position_winning_lines(const struct position *position, struct lines *lines);

/* Plays a legal move, each as likely as any other. The game must not be over. */
void position_play_random(struct position *position, struct rng *rng);

/* Who wins a copy of a game that is not over, played to its end at random, or MARK_NONE. */
enum mark position_play_out(const struct position *position, struct rng *rng);

/* Counts the move sequences of exactly `depth` moves. */
uint64_t position_perft(const struct position *position, int depth);

/* Draws the board for a terminal, with its coordinates and the last move. */
void position_draw(const struct position *position, struct buffer *text);

/* What only some games have to show. Except for position_sends_to, false means another game. */

bool position_sub_boards(const struct position *position, struct sub_boards *boards);

/*
 * For a legal move among small boards: the centre of the board that it sends the opponent to, or
 * NO_CELL for a free choice. Returns false if the move ends the game.
 */
bool position_sends_to(const struct position *position, cell_t move, cell_t *centre);

/* The empty cells that the side to move may not play, and why. None once the game is over. */
bool position_fouls(const struct position *position, struct fouls *fouls);

/* For each side, the mark that goes at its next move, or NO_CELL. */
bool position_fading(const struct position *position, cell_t fading[static 2]);
