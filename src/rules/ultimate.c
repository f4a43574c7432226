/* Ultimate: nine small boards, where each move names the board of the next. */
#include "rules/ultimate.h"

#include "rules/rules.h"

enum {
    CENTRE = 4
};

static cell_t centre_of(unsigned board)
{
    return ultimate_cell_of(ultimate_move(board, CENTRE));
}

static const char *board_name(unsigned board)
{
    static const char *const names[ULTIMATE_BOARDS] = {
        "bottom left",  "bottom middle", "bottom right", "middle left", "centre",
        "middle right", "top left",      "top middle",   "top right",
    };
    return names[board];
}

static void start(struct position *position)
{
    position->state.ultimate = ultimate_start(position->first);
    position->state.ultimate.counts_boards = mode_rule(position->mode) == RULE_MOST_BOARDS;
}

static enum mark holder(unsigned x, unsigned o, unsigned member)
{
    if (x >> member & 1)
        return MARK_X;
    return o >> member & 1 ? MARK_O : MARK_NONE;
}

static enum mark mark_at(const struct position *position, cell_t cell)
{
    const struct ultimate *game = &position->state.ultimate;
    ultimate_move_t move = ultimate_move_at(cell);
    unsigned board = ultimate_board_of(move);
    return holder(game->marks[MARK_X][board], game->marks[MARK_O][board], ultimate_square_of(move));
}

static void legal_moves(const struct position *position, struct cells *legal)
{
    ultimate_move_t moves[ULTIMATE_CELLS];
    int count = ultimate_moves(&position->state.ultimate, moves);
    for (int i = 0; i < count; i++)
        legal->at[legal->count++] = ultimate_cell_of(moves[i]);
}

static enum error check(const struct position *position, cell_t cell, const char *name)
{
    const struct ultimate *game = &position->state.ultimate;
    unsigned board = ultimate_board_of(ultimate_move_at(cell));
    if (ultimate_playable(game) >> board & 1)
        return OK;
    if (game->target == ULTIMATE_ANY)
        return FAIL(ERR_WRONG_BOARD, "%s is in the %s board, which is closed; play in an open one.",
                    name, board_name(board));

    char from[CELL_NAME_SIZE];
    char to[CELL_NAME_SIZE];
    mode_cell_name(position->mode, ultimate_cell_of(ultimate_move(game->target, 0)), from);
    mode_cell_name(position->mode, ultimate_cell_of(ultimate_move(game->target, 8)), to);
    return FAIL(ERR_WRONG_BOARD, "%s is in the wrong board; play in the %s one, %s to %s.", name,
                board_name(game->target), from, to);
}

static struct outcome play(struct position *position, cell_t cell, enum mark mover)
{
    struct ultimate *game = &position->state.ultimate;
    ultimate_play(game, ultimate_move_at(cell));
    if (ultimate_is_won(game))
        return (struct outcome){ENDING_LINE, mover};
    if (!ultimate_is_over(game))
        return (struct outcome){ENDING_NONE, MARK_NONE};
    enum mark winner = ultimate_winner(game);
    return (struct outcome){winner == MARK_NONE ? ENDING_NO_MOVES : ENDING_MOST_BOARDS, winner};
}

/* Adds up to `most` of the lines in a set. A member `m` stands for the move `first + m * step`. */
static void add_lines(struct lines *lines, unsigned set, int most, unsigned first, unsigned step)
{
    for (int i = 0; i < ULTIMATE_LINES && most > 0; i++) {
        if ((set & ultimate_lines[i]) != ultimate_lines[i])
            continue;
        struct line *line = &lines->at[lines->count++];
        for (line->count = 0; line->count < 3; line->count++) {
            unsigned member = ultimate_member(ultimate_lines[i], (unsigned)line->count);
            line->at[line->count] = ultimate_cell_of((ultimate_move_t)(first + member * step));
        }
        most--;
    }
}

static void winning_lines(const struct position *position, struct lines *lines)
{
    const struct ultimate *game = &position->state.ultimate;
    add_lines(lines, game->won[!game->turn], ULTIMATE_LINES, CENTRE, ultimate_move(1, 0));
}

static void sub_boards(const struct position *position, struct sub_boards *boards)
{
    const struct ultimate *game = &position->state.ultimate;
    *boards = (struct sub_boards){0};
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        char *shown = &boards->rows[2 - board / 3][board % 3];
        enum mark winner = holder(game->won[MARK_X], game->won[MARK_O], board);
        if (winner == MARK_NONE) {
            *shown = game->closed >> board & 1 ? '=' : '.';
        } else {
            *shown = mark_name(winner)[0];
            add_lines(&boards->lines, game->marks[winner][board], 1, ultimate_move(board, 0), 1);
        }
    }
}

static bool sends_to(const struct position *position, cell_t move, cell_t *centre)
{
    struct ultimate game = position->state.ultimate;
    ultimate_play(&game, ultimate_move_at(move));
    *centre = game.target == ULTIMATE_ANY ? NO_CELL : centre_of(game.target);
    return !ultimate_is_over(&game);
}

/* It keeps a count of the playable squares, so that a free choice need not count them again. */
static enum mark play_out(const struct position *position, struct rng *rng)
{
    struct ultimate game = position->state.ultimate;
    if (ultimate_is_over(&game))
        return position->outcome.winner;

    uint16_t open[ULTIMATE_BOARDS + 1] = {0}; /* none in a closed board, nor under ULTIMATE_ANY */
    unsigned left = 0;
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        open[board] = game.closed >> board & 1 ? 0 : ultimate_empty_squares(&game, board);
        left += ultimate_size(open[board]);
    }

    struct rng own = {rng_next(rng)}; /* it can stay in a register */
    unsigned board = game.target;
    for (unsigned side = game.turn; left > 0; side ^= 1) {
        unsigned index;
        if (open[board]) {
            index = rng_below(&own, ultimate_size(open[board]));
        } else {
            index = rng_below(&own, left);
            for (board = 0; index >= ultimate_size(open[board]); board++)
                index -= ultimate_size(open[board]);
        }
        unsigned square = ultimate_member(open[board], index);
        open[board] ^= 1U << square;
        left--;
        if (ultimate_place(&game, side, board, square)) {
            if (ultimate_is_won(&game))
                return side;
            left -= ultimate_size(open[board]);
            open[board] = 0;
        }
        board = square;
    }
    return ultimate_winner(&game);
}

const struct rules rules_ultimate = {
    .family = "ultimate",
    .text =
        "Nine small boards make one large one. The square that you play names the board in "
        "which your opponent must play next. Three in a row win a small board. A board that is "
        "won or full is closed, and whoever is sent there may play in any open board. Three "
        "won boards in a row win the game. If no move is left, it is a draw.",
    .presets = {{"ultimate", "Ultimate", 9, 9, 1, 3}},
    .start = start,
    .mark_at = mark_at,
    .legal_moves = legal_moves,
    .play = play,
    .winning_lines = winning_lines,
    .check = check,
    .sub_boards = sub_boards,
    .sends_to = sends_to,
    .play_out = play_out,
};

const struct rules rules_ultimate_most = {
    .family = "ultimate",
    .rule = RULE_MOST_BOARDS,
    .text =
        "As Ultimate: your move names the board of your opponent's, and three won boards in a "
        "row win the game. But if no move is left, the side that has won more boards wins. Equal "
        "numbers are a draw.",
    .presets = {{"ultimate-most", "Ultimate, most boards", 9, 9, 1, 3}},
    .start = start,
    .mark_at = mark_at,
    .legal_moves = legal_moves,
    .play = play,
    .winning_lines = winning_lines,
    .check = check,
    .sub_boards = sub_boards,
    .sends_to = sends_to,
    .play_out = play_out,
};
