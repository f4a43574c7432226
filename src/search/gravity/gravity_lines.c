#include "search/gravity/gravity_lines.h"

enum {
    TIMELY_THREAT = 70, /* a threat whose owner gets its cell as the board fills up */
    OTHER_THREAT = 15,
};

/* The lowest empty cell of a column. In a full one it is past the board's last. */
static int landing(const struct line_board *board, int column)
{
    return board->heights[column] * board->mode.width + column;
}

static bool is_threat(const struct line_board *board, int side, int cell)
{
    return cell < board->cells && board->threats_at[side][cell] > 0;
}

/* The first column from `from` in which `side` could win now, or the board's width. */
static int winning_column(const struct line_board *board, int side, int from)
{
    if (board->threat_count[side] == 0)
        return board->mode.width;
    while (from < board->mode.width && !is_threat(board, side, landing(board, from)))
        from++;
    return from;
}

static struct line_win find_win(struct line_search *search, bool shortest)
{
    (void)shortest;
    const struct line_board *board = &search->board;
    int column = winning_column(board, board->turn, 0);
    if (column == board->mode.width)
        return (struct line_win){0};
    return (struct line_win){1, (cell_t)landing(board, column)};
}

static bool is_quiet(const struct line_board *board)
{
    return winning_column(board, !board->turn, 0) == board->mode.width;
}

static int threat_worth(const struct line_board *board, int side, int cell)
{
    int width = board->mode.width;
    if (cell >= width && is_threat(board, !side, cell - width))
        return 0;
    int cells_above = board->mode.height - 1 - cell / width;
    bool is_timely = (board->cells - 1 - cells_above) % 2 == side;
    int worth = is_timely ? TIMELY_THREAT : OTHER_THREAT;
    return worth + worth * cells_above / board->mode.height;
}

static int threats_worth(const struct line_board *board, int side)
{
    int worth = 0;
    for (int word = 0; 64 * word < board->cells; word++)
        for (uint64_t left = board->threats[side][word]; left; left &= left - 1)
            worth += threat_worth(board, side, 64 * word + __builtin_ctzll(left));
    return worth;
}

static int evaluate(const struct line_board *board)
{
    return line_board_lead(board) + threats_worth(board, board->turn) -
           threats_worth(board, !board->turn);
}

static int list_moves(const struct line_board *board, struct line_move moves[static MAX_CELLS])
{
    int width = board->mode.width;
    int block = winning_column(board, !board->turn, 0);
    if (block < width && winning_column(board, !board->turn, block + 1) < width)
        return 0;

    int count = 0;
    for (int column = 0; column < width; column++) {
        int cell = landing(board, column);
        if (cell >= board->cells || (block < width && column != block) ||
            is_threat(board, !board->turn, cell + width))
            continue;
        int wasted = is_threat(board, board->turn, cell + width) ? TIMELY_THREAT : 0;
        int rank = line_board_worth(board, (cell_t)cell) - wasted;
        moves[count++] = (struct line_move){(cell_t)cell, (int16_t)rank};
    }
    return count;
}

const struct line_game gravity_game = {
    .weights = {20, 10, 3, 1},
    .find_win = find_win,
    .is_quiet = is_quiet,
    .evaluate = evaluate,
    .list_moves = list_moves,
};
