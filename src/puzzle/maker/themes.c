#include "puzzle/maker/themes.h"

#include <stdlib.h>

#include "base/text.h"
#include "rules/renju.h"
#include "rules/rules.h"

static struct position position_at(const struct position *start, const struct cells *solution,
                                   int plies)
{
    struct position position = *start;
    for (int ply = 0; ply < plies; ply++)
        position_play_legal(&position, solution->at[ply]);
    return position;
}

/* The cells of Ultimate on which a mark would win the game for `side`, among some boards. */
static unsigned count_deciding(const struct ultimate *game, enum mark side, unsigned boards)
{
    unsigned count = 0;
    boards &= ~game->closed & ultimate_completions(game->won[side]);
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
        if (boards >> board & 1)
            count += ultimate_size(ultimate_completions(game->marks[side][board]) &
                                   ultimate_empty_squares(game, board));
    return count;
}

static enum theme ultimate_theme(const struct position *start, const struct cells *solution)
{
    enum mark solver = position_turn(start);
    const struct ultimate before = start->state.ultimate;
    const struct ultimate answered = position_at(start, solution, 2).state.ultimate;
    const struct ultimate last = position_at(start, solution, solution->count - 2).state.ultimate;
    if (answered.won[!solver] != before.won[!solver])
        return THEME_SACRIFICE;
    if (count_deciding(&last, solver, ULTIMATE_ALL) > 1 &&
        count_deciding(&last, solver, ultimate_playable(&last)) > 0)
        return THEME_DOUBLE_THREAT;
    if (solution->count > 3 && answered.won[solver] == before.won[solver])
        return THEME_QUIET_MOVE;
    /* Every move that is left sends the solver to where it wins. */
    return THEME_ZUGZWANG;
}

/* The cells that a mark could go on, fouls or not. */
static void list_places(const struct position *position, struct cells *places)
{
    places->count = 0;
    if (mode_is_five_in_a_row(position->mode))
        grid_legal_moves(position, places);
    else
        position_legal_moves(position, places);
}

/* Puts a mark on a grid, whoever's turn it is. Returns whether it wins. */
static bool place(struct position *position, cell_t cell, enum mark side)
{
    position->moves.at[position->moves.count++] = cell;
    return mode_rules(position->mode)->play(position, cell, side).winner == side;
}

/* On how many cells `side` would win, if it were to move. */
static int count_threats(const struct position *position, enum mark side)
{
    struct cells places;
    list_places(position, &places);
    int count = 0;
    for (int i = 0; i < places.count; i++) {
        struct position after = *position;
        count += place(&after, places.at[i], side);
    }
    return count;
}

/* Whether `side` could make two threats with one move, if it were to move. */
static bool has_fork(const struct position *position, enum mark side)
{
    struct cells places;
    list_places(position, &places);
    bool has_fouls = mode_rule(position->mode) == RULE_RENJU && side == position->first;
    for (int i = 0; i < places.count; i++) {
        if (has_fouls && renju_foul(&position->state.grid, places.at[i], side) != FOUL_NONE)
            continue;
        struct position after = *position;
        if (!place(&after, places.at[i], side) && count_threats(&after, side) > 1)
            return true;
    }
    return false;
}

static bool is_in_winning_line(const struct position *won, cell_t cell)
{
    struct lines lines;
    position_winning_lines(won, &lines);
    for (int i = 0; i < lines.at[0].count; i++)
        if (lines.at[0].at[i] == cell)
            return true;
    return false;
}

/* Whether two winning cells are the ends of one four. */
static bool is_open_four(struct mode mode, cell_t one, cell_t other)
{
    int columns = abs(one % mode.width - other % mode.width);
    int rows = abs(one / mode.width - other / mode.width);
    return (columns == 0 || columns == mode.connect) && (rows == 0 || rows == mode.connect);
}

/* How five in a row ends, once the solver's last move but one has made two threats. */
static enum theme fork_theme(const struct position *start, const struct cells *solution)
{
    enum mark solver = position_turn(start);
    int plies = solution->count;
    struct position won = position_at(start, solution, plies);
    if (!is_open_four(start->mode, solution->at[plies - 2], solution->at[plies - 1]))
        return THEME_DOUBLE_THREAT;
    if (plies == 3)
        return THEME_OPEN_FOUR;
    struct position before = position_at(start, solution, plies - 4);
    if (!is_in_winning_line(&won, solution->at[plies - 5]))
        return THEME_NONE;
    return count_threats(&before, solver) ? THEME_FOUR_THREE : THEME_DOUBLE_THREAT;
}

static enum theme grid_theme(const struct position *start, const struct cells *solution)
{
    enum mark solver = position_turn(start);
    bool is_five = mode_is_five_in_a_row(start->mode);
    int moves = (solution->count + 1) / 2;
    int threats[(PUZZLE_MAX_PLIES + 1) / 2] = {0}; /* after each of the solver's moves */
    bool is_run = true;
    for (int move = 0; move < moves - 1; move++) {
        struct position after = position_at(start, solution, 2 * move + 1);
        threats[move] = count_threats(&after, solver);
        is_run = is_run && threats[move] > 0;
    }

    int last_threats = threats[moves - 2];
    if (last_threats == 0)
        return THEME_ZUGZWANG;
    if (last_threats == 1 && is_five)
        return THEME_FORCED_FOUL;
    if (is_run && moves > 3)
        return is_five ? THEME_RUN_OF_FOURS : THEME_FORCING_RUN;
    if (threats[0] == 0) {
        struct position after = position_at(start, solution, 1);
        if (has_fork(start, mark_other(solver)) && has_fork(&after, solver))
            return THEME_COUNTERATTACK;
        if (!is_five || !has_fork(&after, solver))
            return THEME_QUIET_MOVE;
    }
    if (last_threats == 1)
        return THEME_STACKED_THREATS;
    return is_five ? fork_theme(start, solution) : THEME_DOUBLE_THREAT;
}

enum theme themes_find(const struct position *start, const struct cells *solution)
{
    if (solution->count == 1)
        return THEME_WIN_IN_ONE;
    if (text_equal(mode_family(start->mode), "ultimate"))
        return ultimate_theme(start, solution);
    return grid_theme(start, solution);
}
