/* The engine for Qubic: alpha-beta, with a search for a run of forcing moves at every node. */
#include "search/engine.h"

#include "base/memory.h"
#include "search/lines/line_bot.h"
#include "search/qubic/forcing.h"

struct tables {
    struct line_search search;
    struct forcing forcing;
};

static struct forcing *forcing_of(struct line_search *search)
{
    return &CONTAINER_OF(search, struct tables, search)->forcing;
}

static void prepare(struct line_search *search)
{
    forcing_prepare(forcing_of(search), &search->board);
}

/* Even at a leaf it follows runs of any length: in matches, shorter limits scored worse. */
static struct line_win find_win(struct line_search *search, bool shortest)
{
    struct forcing *forcing = forcing_of(search);
    int length = MIN(search->skill.reach, (search->board.empty + 1) / 2);
    struct line_win win = forcing_find(forcing, &search->board, length, &search->budget);
    for (int shorter = 1; shortest && shorter < win.plies / 2; shorter++) {
        struct line_win sooner = forcing_find(forcing, &search->board, shorter, &search->budget);
        if (sooner.plies > 0)
            return sooner;
    }
    return win;
}

static bool is_quiet(const struct line_board *board)
{
    return board->threat_count[!board->turn] == 0;
}

static int list_moves(const struct line_board *board, struct line_move moves[static MAX_CELLS])
{
    int threats = board->threat_count[!board->turn];
    int count = 0;
    for (int i = 0; i < QUBIC_CELLS && threats < 2; i++) {
        cell_t cell = (cell_t)i;
        if (threats ? board->threats_at[!board->turn][cell] > 0 : !board->taken[cell])
            moves[count++] = (struct line_move){cell, (int16_t)line_board_worth(board, cell)};
    }
    return count;
}

/* A three is worth little more than the two that it came from, as it is blocked at once. */
static const struct line_game game = {
    .weights = {16, 14, 4, 0},
    .prepare = prepare,
    .find_win = find_win,
    .is_quiet = is_quiet,
    .evaluate = line_board_lead,
    .list_moves = list_moves,
};

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    line_search_init(&tables->search, &game);
    return tables;
}

const struct engine engine_qubic = {
    .create = create,
    .destroy = line_bot_destroy,
    .analyse = line_bot_analyse,
    .choose = line_bot_choose,
};
