#include "search/lines/line_board.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void count_threat(struct line_board *board, int side, cell_t cell, int change)
{
    bool before = board->threats_at[side][cell] > 0;
    board->threats_at[side][cell] += change;
    if (before != (board->threats_at[side][cell] > 0)) {
        board->threats[side][cell / 64] ^= UINT64_C(1) << cell % 64;
        board->threat_count[side] += change;
    }
}

/* Accounts for `side` putting a mark into a window (`sign` 1), or takes that back (-1). */
static inline void account(struct line_board *board, struct window before, int side, cell_t cell,
                           int sign)
{
    int own = before.marks[side];
    int other = before.marks[!side];
    int connect = board->mode.connect;
    if (other == 0) {
        board->scores[side] += sign * (board->weights[own + 1] - board->weights[own]);
        if (own == connect - 2)
            count_threat(board, side, before.gaps ^ cell, sign);
    } else if (own == 0) {
        board->scores[!side] -= sign * board->weights[other];
        board->live_windows -= sign;
        if (other == connect - 1)
            count_threat(board, !side, cell, -sign);
    }
}

void line_board_place(struct line_board *board, cell_t cell)
{
    int side = board->turn;
    for (int i = 0, count = board->through_count[cell]; i < count; i++) {
        struct window *window = &board->windows[board->through[cell][i]];
        account(board, *window, side, cell, 1);
        window->marks[side]++;
        window->gaps ^= cell;
    }
    board->taken[cell] = true;
    board->heights[cell % board->mode.width]++;
    board->key ^= line_board_key(side, cell);
    board->empty--;
    board->turn = !side;
}

void line_board_lift(struct line_board *board, cell_t cell)
{
    int side = !board->turn;
    for (int i = 0, count = board->through_count[cell]; i < count; i++) {
        struct window *window = &board->windows[board->through[cell][i]];
        window->marks[side]--;
        window->gaps ^= cell;
        account(board, *window, side, cell, -1);
    }
    board->taken[cell] = false;
    board->heights[cell % board->mode.width]--;
    board->key ^= line_board_key(side, cell);
    board->empty++;
    board->turn = side;
}

int line_board_worth(const struct line_board *board, cell_t cell)
{
    int worth = 0;
    for (int i = 0; i < board->through_count[cell]; i++) {
        const struct window *window = &board->windows[board->through[cell][i]];
        int own = window->marks[board->turn];
        int other = window->marks[!board->turn];
        if (other == 0)
            worth += board->weights[own + 1] - board->weights[own];
        else if (own == 0)
            worth += board->weights[other];
    }
    return worth;
}

static bool stays_inside(int from, int step, int length, int side)
{
    int to = from + step * (length - 1);
    return to >= 0 && to < side;
}

static bool fits(struct mode mode, int start, struct step step)
{
    return stays_inside(start % mode.width, step.column, mode.connect, mode.width) &&
           stays_inside(start / mode.width % mode.height, step.row, mode.connect, mode.height) &&
           stays_inside(start / mode.width / mode.height, step.layer, mode.connect, mode.layers);
}

/* People see rows sooner than diagonals, and their own plans sooner than the opponent's. */
static double chance_to_miss(double miss, struct step step, bool is_opponents)
{
    static const double by_axes[] = {0, 0.5, 1, 1.3};
    int axes = abs(step.column) + abs(step.row) + abs(step.layer);
    return miss * by_axes[axes] * (is_opponents ? 1 : 0.3);
}

static void add_window(struct line_board *board, int start, int stride)
{
    struct window window = {.start = (cell_t)start, .stride = (int16_t)stride};
    for (int i = 0; i < board->mode.connect; i++) {
        cell_t cell = (cell_t)(start + i * stride);
        window.gaps ^= cell;
        board->through[cell][board->through_count[cell]++] = (uint16_t)board->window_count;
    }
    board->windows[board->window_count++] = window;
    board->live_windows++;
}

static void add_windows(struct line_board *board, const struct position *position, struct step step,
                        double miss, struct rng *rng)
{
    const struct mode mode = position->mode;
    enum mark mover = position_turn(position);
    int stride = (step.layer * mode.height + step.row) * mode.width + step.column;
    for (int start = 0; start < board->cells; start++) {
        if (!fits(mode, start, step))
            continue;
        bool holds[MARK_NONE + 1] = {false};
        for (int i = 0; i < mode.connect; i++)
            holds[position->state.grid.at[start + i * stride]] = true;
        bool is_dead = holds[MARK_X] && holds[MARK_O];
        if (is_dead)
            continue;
        /* A board with overlooked lines gets its own key, so that its results are kept apart. */
        if (rng_unit(rng) < chance_to_miss(miss, step, holds[mark_other(mover)]))
            board->key ^= rng_next(&(struct rng){(uint64_t)start << 16 | (uint16_t)stride});
        else
            add_window(board, start, stride);
    }
}

void line_board_init(struct line_board *board, const struct position *position,
                     const int weights[static WEIGHED_GAPS], struct eyesight eyesight)
{
    memset(board, 0, sizeof *board);
    board->mode = position->mode;
    board->cells = board->empty = mode_cell_count(position->mode);
    for (int marks = 1; marks < board->mode.connect; marks++) {
        int gaps = board->mode.connect - marks;
        board->weights[marks] = marks + (gaps <= WEIGHED_GAPS ? weights[gaps - 1] : 0);
    }

    struct rng rng = {eyesight.seed};
    board->key = text_hash(&board->mode, sizeof board->mode);
    for (int i = 0; i < MAX_LINES; i++)
        add_windows(board, position, grid_steps[i], eyesight.miss, &rng);
    for (int ply = 0; ply < position->moves.count; ply++)
        line_board_place(board, position->moves.at[ply]);
}
