/* Four in a row in a cube: a grid with layers. */
#include "rules/rules.h"

const struct rules rules_qubic = {
    .family = "qubic",
    .text =
        "Four layers of 4×4 make a cube. Take turns to mark an empty cell. The first to get "
        "four in a straight line wins, whether it lies in one layer or passes through all four. "
        "A full cube is a draw.",
    .presets = {{"qubic", "Qubic", 4, 4, 4, 4}},
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = grid_play,
    .winning_lines = grid_winning_lines,
    .play_out = grid_play_out,
};
