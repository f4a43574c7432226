/* K in a row, where a mark falls to the lowest empty cell of its column. */
#include "rules/rules.h"

/* A full column stands for its top cell, so that playing it is refused as any taken cell is. */
static cell_t column_cell(const struct position *position, int column)
{
    const struct mode mode = position->mode;
    int top = (mode.height - 1) * mode.width + column;
    int cell = column;
    while (cell < top && position->state.grid.at[cell] != MARK_NONE)
        cell += mode.width;
    return (cell_t)cell;
}

static void legal_moves(const struct position *position, struct cells *legal)
{
    for (int column = 0; column < position->mode.width; column++) {
        cell_t cell = column_cell(position, column);
        if (position->state.grid.at[cell] == MARK_NONE)
            legal->at[legal->count++] = cell;
    }
}

static enum error check(const struct position *position, cell_t cell, const char *name)
{
    cell_t landing = column_cell(position, cell % position->mode.width);
    if (cell == landing)
        return OK;
    char lowest[CELL_NAME_SIZE];
    mode_cell_name(position->mode, landing, lowest);
    return FAIL(ERR_ILLEGAL_MOVE, "%s has nothing under it: a mark in that column lands on %s.",
                name, lowest);
}

static void explain_taken(const struct position *position, cell_t cell, const char *name)
{
    if (position->state.grid.at[column_cell(position, cell % position->mode.width)] != MARK_NONE)
        error_explain("Column %c is full.", name[0]);
}

const struct rules rules_gravity = {
    .family = "gravity",
    .text =
        "Take turns to drop a mark into a column, where it falls to the lowest empty cell. The "
        "first to get enough marks in a row, across, up or diagonally, wins. A full board is a "
        "draw.",
    .presets = {{"gravity", "Gravity", 7, 6, 1, 4}},
    .sized_name = "gravity",
    .sized_title = "Gravity, ",
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = legal_moves,
    .play = grid_play,
    .winning_lines = grid_winning_lines,
    .check = check,
    .explain_taken = explain_taken,
    .column_cell = column_cell,
};
