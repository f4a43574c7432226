/*
 * Renju: five in a row, where the first mover is held back by three fouls. The terms are those of
 * the Renju International Federation:
 *
 * - An overline is six or more marks in a row.
 * - A four is four marks that one more would turn into exactly five.
 * - An open four is four marks in a row that can become five at either end.
 * - A three is three marks that one more would turn into an open four, by a move that is no foul
 *   and makes no five. That is why the check is recursive.
 */
#include "rules/renju.h"

#include "rules/rules.h"

enum {
    FIVE = 5,
    CENTRE = FIVE, /* the bit of the cell that is being judged */
};

/* The cells within five steps of one cell, along one line. Each mask has a bit for each. */
struct strip {
    unsigned own; /* the first mover's marks, with one on the centre */
    unsigned empty;
};

static int stride_of(int way)
{
    return grid_steps[way].row * RENJU_SIDE + grid_steps[way].column;
}

/* How many steps of -1, 0 or 1 lead from a column or row to the edge, up to five. */
static int room_from(int place, int step)
{
    if (step == 0)
        return FIVE;
    return MIN(FIVE, step > 0 ? RENJU_SIDE - 1 - place : place);
}

/* It stops at the opponent's first mark on each side, as nothing beyond that matters. */
static struct strip read_strip(const struct grid *grid, cell_t cell, int way, enum mark first)
{
    struct strip strip = {.own = 1U << CENTRE};
    for (int sign = -1; sign <= 1; sign += 2) {
        int room = MIN(room_from(cell % RENJU_SIDE, sign * grid_steps[way].column),
                       room_from(cell / RENJU_SIDE, sign * grid_steps[way].row));
        for (int offset = sign; offset * sign <= room; offset += sign) {
            enum mark mark = grid->at[cell + offset * stride_of(way)];
            if (mark == mark_other(first))
                break;
            strip.own |= (unsigned)(mark == first) << (CENTRE + offset);
            strip.empty |= (unsigned)(mark == MARK_NONE) << (CENTRE + offset);
        }
    }
    return strip;
}

static struct strip with_mark(struct strip strip, unsigned bit)
{
    return (struct strip){strip.own | bit, strip.empty & ~bit};
}

/* The length of the unbroken run through the centre. */
static int run_length(struct strip strip)
{
    return __builtin_ctz(~(strip.own >> CENTRE)) + __builtin_clz(~(strip.own << (32 - CENTRE)));
}

/* The empty cells that would make the run through the centre exactly five long. */
static unsigned completions_of(struct strip strip)
{
    unsigned completions = 0;
    for (unsigned left = strip.empty; left; left &= left - 1)
        if (run_length(with_mark(strip, left & -left)) == FIVE)
            completions |= left & -left;
    return completions;
}

static bool is_open_four(struct strip strip)
{
    return run_length(strip) == FIVE - 1 && __builtin_popcount(completions_of(strip)) == 2;
}

/* One line can hold two fours, as X_XXX_X does. An open four counts once. */
static int count_fours(struct strip strip)
{
    if (__builtin_popcount(strip.own) < FIVE - 1)
        return 0;
    return is_open_four(strip) ? 1 : __builtin_popcount(completions_of(strip));
}

/* The empty cells that would make an open four, whether or not they may be played. */
static unsigned open_four_cells(struct strip strip)
{
    if (__builtin_popcount(strip.own) < FIVE - 2 || run_length(strip) >= FIVE - 1)
        return 0;
    unsigned cells = 0;
    for (unsigned left = strip.empty; left; left &= left - 1)
        if (is_open_four(with_mark(strip, left & -left)))
            cells |= left & -left;
    return cells;
}

/* What a mark on a cell would make. */
struct verdict {
    bool is_five;
    enum foul foul;
};

static struct verdict judge(const struct grid *grid, cell_t cell, enum mark first);

/* Whether any of a line's `extensions` may be played. `grid` has the mark on `cell`. */
static bool can_extend(const struct grid *grid, cell_t cell, int way, unsigned extensions)
{
    for (; extensions; extensions &= extensions - 1) {
        int other = cell + (__builtin_ctz(extensions) - CENTRE) * stride_of(way);
        struct verdict verdict = judge(grid, (cell_t)other, grid->at[cell]);
        if (!verdict.is_five && verdict.foul == FOUL_NONE)
            return true;
    }
    return false;
}

static bool is_double_three(const struct grid *grid, cell_t cell, enum mark first,
                            const struct strip strips[static FLAT_STEPS])
{
    unsigned extensions[FLAT_STEPS];
    int threes = 0;
    for (int way = 0; way < FLAT_STEPS; way++) {
        extensions[way] = open_four_cells(strips[way]);
        threes += extensions[way] != 0;
    }
    if (threes < 2)
        return false;

    struct grid after = *grid;
    after.at[cell] = (uint8_t)first;
    for (int way = 0; way < FLAT_STEPS && threes >= 2; way++)
        threes -= extensions[way] && !can_extend(&after, cell, way, extensions[way]);
    return threes >= 2;
}

static struct verdict judge(const struct grid *grid, cell_t cell, enum mark first)
{
    struct strip strips[FLAT_STEPS];
    bool is_overline = false;
    int fours = 0;
    for (int way = 0; way < FLAT_STEPS; way++) {
        strips[way] = read_strip(grid, cell, way, first);
        int length = run_length(strips[way]);
        if (length == FIVE)
            return (struct verdict){.is_five = true};
        is_overline = is_overline || length > FIVE;
        fours += count_fours(strips[way]);
    }
    if (is_overline)
        return (struct verdict){.foul = FOUL_OVERLINE};
    if (fours >= 2)
        return (struct verdict){.foul = FOUL_DOUBLE_FOUR};
    bool has_threes = is_double_three(grid, cell, first, strips);
    return (struct verdict){.foul = has_threes ? FOUL_DOUBLE_THREE : FOUL_NONE};
}

enum foul renju_foul(const struct grid *grid, cell_t cell, enum mark first)
{
    return judge(grid, cell, first).foul;
}

static enum foul foul_at(const struct position *position, cell_t cell)
{
    if (position_turn(position) != position->first)
        return FOUL_NONE;
    return renju_foul(&position->state.grid, cell, position->first);
}

static bool is_legal(const struct position *position, int cell)
{
    return position->state.grid.at[cell] == MARK_NONE &&
           foul_at(position, (cell_t)cell) == FOUL_NONE;
}

static void legal_moves(const struct position *position, struct cells *legal)
{
    for (int cell = 0; cell < RENJU_CELLS; cell++)
        if (is_legal(position, cell))
            legal->at[legal->count++] = (cell_t)cell;
}

static enum error check(const struct position *position, cell_t cell, const char *name)
{
    enum foul foul = foul_at(position, cell);
    if (foul == FOUL_NONE)
        return OK;
    return FAIL_BECAUSE(ERR_FORBIDDEN_MOVE, foul_name(foul),
                        "%s would make %s, which renju forbids the first mover.", name,
                        foul_phrase(foul));
}

/* The first mover's overline can only be on the board if the same move made a five elsewhere. */
static bool run_wins(const struct position *position, struct grid_run run)
{
    return run.length == FIVE || (run.length > FIVE && run.mark != position->first);
}

/* Looking for one legal move, not all, keeps the replay of a stored game cheap. */
static struct outcome play(struct position *position, cell_t cell, enum mark mover)
{
    struct outcome outcome = grid_play_by(position, cell, mover, run_wins);
    if (outcome.ending != ENDING_NONE)
        return outcome;
    for (int other = 0; other < RENJU_CELLS; other++)
        if (is_legal(position, other))
            return outcome;
    return (struct outcome){ENDING_NO_MOVES, MARK_NONE};
}

static void winning_lines(const struct position *position, struct lines *lines)
{
    grid_winning_lines_by(position, lines, run_wins);
}

const struct rules rules_renju = {
    .family = "grid",
    .rule = RULE_RENJU,
    .text =
        "Take turns to mark an empty cell. The first mover wins with exactly five in a row, and "
        "may not make six or more in a row, two fours or two open threes at once, unless that "
        "move also makes five. The second mover is free of these limits, and wins with five or "
        "more. If no move is left, it is a draw.",
    .presets = {{"renju", "Renju", RENJU_SIDE, RENJU_SIDE, 1, FIVE}},
    .start = grid_start,
    .mark_at = grid_mark_at,
    .legal_moves = legal_moves,
    .play = play,
    .winning_lines = winning_lines,
    .play_out = grid_play_out,
    .check = check,
    .foul_at = foul_at,
};
