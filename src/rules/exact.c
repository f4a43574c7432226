/* K in a row, where a longer run does not win: standard gomoku, and caro. */
#include "rules/rules.h"

static bool is_exact(const struct position *position, struct grid_run run)
{
    return run.length == position->mode.connect;
}

static bool is_exact_and_not_closed(const struct position *position, struct grid_run run)
{
    return is_exact(position, run) && run.blocked_ends < 2;
}

static struct outcome exact_play(struct position *position, cell_t cell, enum mark mover)
{
    return grid_play_by(position, cell, mover, is_exact);
}

static void exact_winning_lines(const struct position *position, struct lines *lines)
{
    grid_winning_lines_by(position, lines, is_exact);
}

static struct outcome caro_play(struct position *position, cell_t cell, enum mark mover)
{
    return grid_play_by(position, cell, mover, is_exact_and_not_closed);
}

static void caro_winning_lines(const struct position *position, struct lines *lines)
{
    grid_winning_lines_by(position, lines, is_exact_and_not_closed);
}

const struct rules rules_exact = {
    .family = "grid",
    .rule = RULE_EXACT,
    .text =
        "Take turns to mark an empty cell. The first to get exactly enough marks in a row, "
        "across, up or diagonally, wins. A longer row does not count. A full board is a draw.",
    .presets = {{"standard", "Standard gomoku", 15, 15, 1, 5}},
    .sized_name = "exact",
    .sized_title = "Exactly ",
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = exact_play,
    .winning_lines = exact_winning_lines,
    .play_out = grid_play_out,
};

const struct rules rules_caro = {
    .family = "grid",
    .rule = RULE_CARO,
    .text =
        "Take turns to mark an empty cell. The first to get exactly five in a row wins, unless "
        "the opponent's marks block both ends of the row. The edge of the board does not block. "
        "A full board is a draw.",
    .presets = {{"caro", "Caro", 15, 15, 1, 5}},
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = caro_play,
    .winning_lines = caro_winning_lines,
    .play_out = grid_play_out,
};
