#include "rules/grid.h"

#include <string.h>

#include "rules/rules.h"

const struct step grid_steps[MAX_LINES] = {
    {1, 0, 0}, {0, 1, 0},  {1, 1, 0}, {1, -1, 0}, {0, 0, 1},  {1, 0, 1},   {-1, 0, 1},
    {0, 1, 1}, {0, -1, 1}, {1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1},
};

static int step_count(struct mode mode)
{
    return mode.layers > 1 ? MAX_LINES : FLAT_STEPS;
}

/* How many more of the cell's own mark follow it, forwards (`sign` 1) or backwards (-1). */
static int reach(const struct position *position, cell_t cell, struct step step, int sign)
{
    const struct mode mode = position->mode;
    const uint8_t *at = position->state.grid.at;
    int column = cell % mode.width;
    int row = cell / mode.width % mode.height;
    int layer = cell / mode.width / mode.height;
    for (int count = 0;; count++) {
        column += sign * step.column;
        row += sign * step.row;
        layer += sign * step.layer;
        if (column < 0 || column >= mode.width || row < 0 || row >= mode.height || layer < 0 ||
            layer >= mode.layers ||
            at[(layer * mode.height + row) * mode.width + column] != at[cell])
            return count;
    }
}

void grid_start(struct position *position)
{
    memset(position->state.grid.at, MARK_NONE, sizeof position->state.grid.at);
}

enum mark grid_mark_at(const struct position *position, cell_t cell)
{
    return position->state.grid.at[cell];
}

void grid_legal_moves(const struct position *position, struct cells *legal)
{
    int cells = mode_cell_count(position->mode);
    for (int cell = 0; cell < cells; cell++)
        if (position->state.grid.at[cell] == MARK_NONE)
            legal->at[legal->count++] = (cell_t)cell;
}

bool grid_place(struct position *position, cell_t cell, enum mark mark)
{
    position->state.grid.at[cell] = (uint8_t)mark;
    for (int i = 0; i < step_count(position->mode); i++) {
        struct step step = grid_steps[i];
        int length = reach(position, cell, step, -1) + 1 + reach(position, cell, step, 1);
        if (length >= position->mode.connect)
            return true;
    }
    return false;
}

struct outcome grid_play(struct position *position, cell_t cell, enum mark mover)
{
    if (grid_place(position, cell, mover))
        return (struct outcome){ENDING_LINE, mover};
    bool full = position->moves.count == mode_cell_count(position->mode);
    return (struct outcome){full ? ENDING_NO_MOVES : ENDING_NONE, MARK_NONE};
}

void grid_winning_lines(const struct position *position, struct lines *lines)
{
    const struct mode mode = position->mode;
    cell_t last = position->moves.at[position->moves.count - 1];
    for (int i = 0; i < step_count(mode); i++) {
        struct step step = grid_steps[i];
        int before = reach(position, last, step, -1);
        int after = reach(position, last, step, 1);
        if (before + 1 + after < mode.connect)
            continue;
        int stride = (step.layer * mode.height + step.row) * mode.width + step.column;
        struct line *line = &lines->at[lines->count++];
        line->count = 0;
        for (int offset = -before; offset <= after; offset++)
            line->at[line->count++] = (cell_t)(last + offset * stride);
    }
}

/* A move takes one cell from the legal ones and adds none, so they are listed once. */
enum mark grid_play_out(const struct position *position, struct rng *rng)
{
    struct position game = *position;
    struct cells empty;
    position_legal_moves(&game, &empty);
    while (game.outcome.ending == ENDING_NONE) {
        cell_t *cell = &empty.at[rng_below(rng, (uint32_t)empty.count)];
        position_play_legal(&game, *cell);
        *cell = empty.at[--empty.count];
    }
    return game.outcome.winner;
}

const struct rules rules_grid = {
    .family = "grid",
    .text =
        "Take turns to mark an empty cell. The first to get enough marks in a row, across, up "
        "or diagonally, wins, and a longer row counts too. A full board is a draw.",
    .presets = {{"classic", "Classic", 3, 3, 1, 3}, {"gomoku", "Gomoku", 15, 15, 1, 5}},
    .sized_title = "",
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = grid_play,
    .winning_lines = grid_winning_lines,
    .play_out = grid_play_out,
};
