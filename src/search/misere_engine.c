/* The engine for misère. A threat here is a cell that its owner would lose by playing. */
#include "base/memory.h"
#include "search/engine.h"
#include "search/lines/line_bot.h"

enum {
    LOST_CELL = 40 /* what it costs to have one cell fewer to play */
};

/* Only the opponent's move can end the game in the mover's favour. */
static struct line_win find_win(struct line_search *search, bool shortest)
{
    (void)search;
    (void)shortest;
    return (struct line_win){0};
}

static bool is_quiet(const struct line_board *board)
{
    return board->empty - board->threat_count[board->turn] > 1;
}

static int evaluate(const struct line_board *board)
{
    int spare_cells = board->threat_count[!board->turn] - board->threat_count[board->turn];
    return LOST_CELL * spare_cells - line_board_lead(board);
}

/* The opponent will not take a cell that loses for it, so such a cell is tried last. */
static int list_moves(const struct line_board *board, struct line_move moves[static MAX_CELLS])
{
    int count = 0;
    for (int i = 0; i < board->cells; i++) {
        cell_t cell = (cell_t)i;
        if (board->taken[cell] || board->threats_at[board->turn][cell])
            continue;
        int cost =
            line_board_worth(board, cell) + (board->threats_at[!board->turn][cell] ? LOST_CELL : 0);
        moves[count++] = (struct line_move){cell, (int16_t)-cost};
    }
    return count;
}

static const struct line_game game = {
    .weights = {8, 6, 1, 0},
    .find_win = find_win,
    .is_quiet = is_quiet,
    .evaluate = evaluate,
    .list_moves = list_moves,
};

static void *create(void)
{
    struct line_search *search = memory_alloc(sizeof *search);
    line_search_init(search, &game);
    return search;
}

const struct engine engine_misere = {
    .create = create,
    .destroy = line_bot_destroy,
    .analyse = line_bot_analyse,
    .choose = line_bot_choose,
};
