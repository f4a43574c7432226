/* K in a row, where the line loses. */
#include "rules/rules.h"

static struct outcome play(struct position *position, cell_t cell, enum mark mover)
{
    struct outcome outcome = grid_play(position, cell, mover);
    if (outcome.ending == ENDING_LINE)
        outcome.winner = mark_other(mover);
    return outcome;
}

const struct rules rules_misere = {
    .family = "misere",
    .text =
        "A line loses. Take turns to mark an empty cell, and whoever first gets enough marks in "
        "a row, across, up or diagonally, loses the game. A full board is a draw.",
    .presets = {{"misere", "Misère", 3, 3, 1, 3}},
    .sized_name = "misere",
    .sized_title = "Misère, ",
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = play,
    .winning_lines = grid_winning_lines,
    .play_out = grid_play_out,
};
