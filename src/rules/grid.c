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

/* The part of a run on one side of a cell. */
struct arm {
    int length;
    bool is_blocked; /* by the opponent's mark */
};

/* Follows the cell's own mark, forwards (`sign` 1) or backwards (-1). */
static inline struct arm arm_of(const struct position *position, cell_t cell, struct step step,
                                int sign)
{
    const struct mode mode = position->mode;
    const uint8_t *at = position->state.grid.at;
    int column = cell % mode.width;
    int row = cell / mode.width % mode.height;
    int layer = cell / mode.width / mode.height;
    for (int length = 0;; length++) {
        column += sign * step.column;
        row += sign * step.row;
        layer += sign * step.layer;
        if (column < 0 || column >= mode.width || row < 0 || row >= mode.height || layer < 0 ||
            layer >= mode.layers)
            return (struct arm){length, false};
        enum mark mark = at[(layer * mode.height + row) * mode.width + column];
        if (mark != at[cell])
            return (struct arm){length, mark != MARK_NONE};
    }
}

static inline struct grid_run run_through(const struct position *position, cell_t cell,
                                          struct step step)
{
    struct arm before = arm_of(position, cell, step, -1);
    struct arm after = arm_of(position, cell, step, 1);
    return (struct grid_run){position->state.grid.at[cell], before.length + 1 + after.length,
                             before.is_blocked + after.is_blocked};
}

static bool is_long_enough(const struct position *position, struct grid_run run)
{
    return run.length >= position->mode.connect;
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

static inline bool place(struct position *position, cell_t cell, enum mark mark, grid_judge *wins)
{
    position->state.grid.at[cell] = (uint8_t)mark;
    for (int i = 0; i < step_count(position->mode); i++)
        if (wins(position, run_through(position, cell, grid_steps[i])))
            return true;
    return false;
}

bool grid_place(struct position *position, cell_t cell, enum mark mark)
{
    return place(position, cell, mark, is_long_enough);
}

struct outcome grid_play_by(struct position *position, cell_t cell, enum mark mover,
                            grid_judge *wins)
{
    if (place(position, cell, mover, wins))
        return (struct outcome){ENDING_LINE, mover};
    bool full = position->moves.count == mode_cell_count(position->mode);
    return (struct outcome){full ? ENDING_NO_MOVES : ENDING_NONE, MARK_NONE};
}

struct outcome grid_play(struct position *position, cell_t cell, enum mark mover)
{
    return grid_play_by(position, cell, mover, is_long_enough);
}

void grid_winning_lines_by(const struct position *position, struct lines *lines, grid_judge *wins)
{
    const struct mode mode = position->mode;
    cell_t last = position->moves.at[position->moves.count - 1];
    for (int i = 0; i < step_count(mode); i++) {
        struct step step = grid_steps[i];
        struct grid_run run = run_through(position, last, step);
        if (!wins(position, run))
            continue;
        int stride = (step.layer * mode.height + step.row) * mode.width + step.column;
        int start = last - arm_of(position, last, step, -1).length * stride;
        struct line *line = &lines->at[lines->count++];
        for (line->count = 0; line->count < run.length; line->count++)
            line->at[line->count] = (cell_t)(start + line->count * stride);
    }
}

void grid_winning_lines(const struct position *position, struct lines *lines)
{
    grid_winning_lines_by(position, lines, is_long_enough);
}

void grid_set_up(struct position *position, const struct cells *marks)
{
    position->moves = *marks;
    for (int ply = 0; ply < marks->count; ply++)
        position->state.grid.at[marks->at[ply]] = (uint8_t)position_mover(position, ply);
    /* Playing a mark where it already stands judges the lines through it. */
    for (int ply = 0; ply < marks->count && position->outcome.ending != ENDING_LINE; ply++)
        position->outcome = mode_rules(position->mode)
                                ->play(position, marks->at[ply], position_mover(position, ply));
}

/* The empty cells are listed once, as a move only ever removes one. A foul is drawn again. */
enum mark grid_play_out(const struct position *position, struct rng *rng)
{
    const struct rules *rules = mode_rules(position->mode);
    struct position game = *position;
    struct cells empty = {0};
    grid_legal_moves(&game, &empty);
    while (game.outcome.ending == ENDING_NONE) {
        cell_t *cell = &empty.at[rng_below(rng, (uint32_t)empty.count)];
        if (rules->foul_at && rules->foul_at(&game, *cell) != FOUL_NONE)
            continue;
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
    .sized_name = "grid",
    .sized_title = "",
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = grid_legal_moves,
    .play = grid_play,
    .winning_lines = grid_winning_lines,
    .play_out = grid_play_out,
};
