/* Three in a row, where each side keeps only its last three marks. */
#include "rules/vanishing.h"

#include <string.h>

#include "rules/rules.h"

/* The last six moves are the marks and their ages, and an even gap keeps the side to move. */
int vanishing_occurrences(const struct cells *moves, int ply)
{
    const size_t size = VANISHING_MARKS * sizeof(cell_t);
    int count = 0;
    int newest = ply - VANISHING_MARKS;
    for (int start = newest; start >= 0; start -= 2)
        if (memcmp(&moves->at[start], &moves->at[newest], size) == 0)
            count++;
    return count;
}

static struct outcome play(struct position *position, cell_t cell, enum mark mover)
{
    const struct cells *moves = &position->moves;
    if (moves->count > VANISHING_MARKS)
        position->state.grid.at[moves->at[moves->count - 1 - VANISHING_MARKS]] = MARK_NONE;
    if (grid_place(position, cell, mover))
        return (struct outcome){ENDING_LINE, mover};
    if (vanishing_occurrences(moves, moves->count) == VANISHING_REPEATS)
        return (struct outcome){ENDING_REPETITION, MARK_NONE};
    bool last = moves->count == VANISHING_PLIES;
    return (struct outcome){last ? ENDING_MOVE_LIMIT : ENDING_NONE, MARK_NONE};
}

/* The mark that move number `ply` removes, or NO_CELL. */
static cell_t removed_by(const struct cells *moves, int ply)
{
    return ply >= VANISHING_MARKS ? moves->at[ply - VANISHING_MARKS] : NO_CELL;
}

static void fading(const struct position *position, cell_t cells[static 2])
{
    const struct cells *moves = &position->moves;
    for (int ply = moves->count; ply < moves->count + 2; ply++)
        cells[position_mover(position, ply)] = removed_by(moves, ply);
}

static void explain_taken(const struct position *position, cell_t cell, const char *name)
{
    if (cell == removed_by(&position->moves, position->moves.count))
        error_explain("%s is not free yet: its mark vanishes only after this move.", name);
}

const struct rules rules_vanishing = {
    .family = "vanishing",
    .text =
        "Three in a row wins, but each side keeps only three marks: a fourth removes its oldest "
        "before lines are counted, and cannot go on that cell. The third occurrence of a "
        "position is a draw, and so is the 200th move.",
    .presets = {{"vanishing", "Vanishing", 3, 3, 1, 3}},
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = play,
    .winning_lines = grid_winning_lines,
    .explain_taken = explain_taken,
    .fading = fading,
};
