#include "naive.h"

#include <string.h>

#include "base/text.h"

struct shape {
    int width, height, layers, connect;
};

/* Tries one start and one of the 27 directions. */
static enum mark line_from(struct shape shape, const enum mark *marks, int start, int direction,
                           bool *in_line)
{
    int cells[MAX_CONNECT];
    for (int i = 0; i < shape.connect; i++) {
        int x = start % shape.width + i * (direction % 3 - 1);
        int y = start / shape.width % shape.height + i * (direction / 3 % 3 - 1);
        int z = start / shape.width / shape.height + i * (direction / 9 - 1);
        if (x < 0 || x >= shape.width || y < 0 || y >= shape.height || z < 0 || z >= shape.layers)
            return MARK_NONE;
        cells[i] = (z * shape.height + y) * shape.width + x;
        if (marks[cells[i]] != marks[start])
            return MARK_NONE;
    }
    for (int i = 0; i < shape.connect && in_line; i++)
        in_line[cells[i]] = true;
    return marks[start];
}

/* Scans the whole board. Direction 13 stands still, and those after it are the earlier reversed. */
static enum mark line_owner(struct shape shape, const enum mark *marks, bool *in_line)
{
    enum mark owner = MARK_NONE;
    for (int start = 0; start < shape.width * shape.height * shape.layers; start++)
        for (int direction = 0; direction < 13 && marks[start] != MARK_NONE; direction++)
            if (line_from(shape, marks, start, direction, in_line) != MARK_NONE)
                owner = marks[start];
    return owner;
}

static void place_from(const struct position *position, int from, struct naive *naive)
{
    for (int cell = 0; cell < MAX_CELLS; cell++)
        naive->marks[cell] = MARK_NONE;
    for (int ply = MAX(from, 0); ply < position->moves.count; ply++)
        naive->marks[position->moves.at[ply]] = position_mover(position, ply);
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++)
        naive->legal[cell] = naive->marks[cell] == MARK_NONE;
}

static void find_line(struct mode mode, struct naive *naive)
{
    struct shape shape = {mode.width, mode.height, mode.layers, mode.connect};
    naive->outcome.winner = line_owner(shape, naive->marks, naive->in_line);
}

static void judge_grid(const struct position *position, struct naive *naive)
{
    place_from(position, 0, naive);
    find_line(position->mode, naive);
}

enum {
    OFF_BOARD = MARK_NONE + 1
};

static const int ways[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

/* The cell that lies `steps` from another, or -1. */
static int cell_along(struct mode mode, int cell, int way, int steps)
{
    int x = cell % mode.width + steps * ways[way][0];
    int y = cell / mode.width + steps * ways[way][1];
    return x < 0 || x >= mode.width || y < 0 || y >= mode.height ? -1 : y * mode.width + x;
}

static int mark_along(struct mode mode, const enum mark *marks, int cell, int way, int steps)
{
    int other = cell_along(mode, cell, way, steps);
    return other < 0 ? OFF_BOARD : (int)marks[other];
}

/* How many of a cell's own mark follow it, forwards or backwards. */
static int count_along(struct mode mode, const enum mark *marks, int cell, int way, int sign)
{
    int count = 0;
    while (mark_along(mode, marks, cell, way, sign * (count + 1)) == (int)marks[cell])
        count++;
    return count;
}

static bool is_in_winning_run(const struct position *position, const enum mark *marks, int cell,
                              int way)
{
    struct mode mode = position->mode;
    int before = count_along(mode, marks, cell, way, -1);
    int after = count_along(mode, marks, cell, way, 1);
    int other = mark_other(marks[cell]);
    if (mode_rule(mode) == RULE_CARO && mark_along(mode, marks, cell, way, -before - 1) == other &&
        mark_along(mode, marks, cell, way, after + 1) == other)
        return false;
    if (mode_rule(mode) == RULE_RENJU && marks[cell] != position->first)
        return before + 1 + after >= mode.connect;
    return before + 1 + after == mode.connect;
}

static void judge_exact(const struct position *position, struct naive *naive)
{
    place_from(position, 0, naive);
    naive->outcome.winner = MARK_NONE;
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++) {
        for (int way = 0; way < 4 && naive->marks[cell] != MARK_NONE; way++) {
            if (is_in_winning_run(position, naive->marks, cell, way)) {
                naive->in_line[cell] = true;
                naive->outcome.winner = naive->marks[cell];
            }
        }
    }
}

static const struct mode renju_board = {.width = 15, .height = 15};

static int renju_run(const enum mark *marks, int cell, int way)
{
    return count_along(renju_board, marks, cell, way, -1) + 1 +
           count_along(renju_board, marks, cell, way, 1);
}

static bool makes_five(const enum mark *marks, int cell)
{
    for (int way = 0; way < 4; way++)
        if (renju_run(marks, cell, way) == 5)
            return true;
    return false;
}

/* Counts the different sets of four marks, one of them on `cell`, that a fifth would complete. */
static int count_fours(enum mark *marks, int cell, int way, int *completions)
{
    int fours = 0;
    unsigned last_four = 0;
    *completions = 0;
    for (int steps = -4; steps <= 4; steps++) {
        int fifth = cell_along(renju_board, cell, way, steps);
        if (fifth < 0 || marks[fifth] != MARK_NONE)
            continue;
        marks[fifth] = marks[cell];
        if (renju_run(marks, cell, way) == 5) {
            int start = -count_along(renju_board, marks, cell, way, -1);
            unsigned four = 31U << (start + 4) & ~(1U << (steps + 4));
            fours += four != last_four;
            last_four = four;
            ++*completions;
        }
        marks[fifth] = MARK_NONE;
    }
    return fours;
}

static bool has_three(enum mark *marks, int cell, int way)
{
    int completions;
    if (count_fours(marks, cell, way, &completions) > 0)
        return false;
    for (int steps = -3; steps <= 3; steps++) {
        int fourth = cell_along(renju_board, cell, way, steps);
        if (fourth < 0 || marks[fourth] != MARK_NONE)
            continue;
        marks[fourth] = marks[cell];
        bool is_open_four = count_fours(marks, cell, way, &completions) == 1 && completions == 2 &&
                            !makes_five(marks, fourth);
        marks[fourth] = MARK_NONE;
        if (is_open_four && naive_foul(marks, fourth, marks[cell]) == FOUL_NONE)
            return true;
    }
    return false;
}

static enum foul foul_of_mark(enum mark *marks, int cell)
{
    if (makes_five(marks, cell))
        return FOUL_NONE;
    int fours = 0;
    for (int way = 0, completions; way < 4; way++) {
        if (renju_run(marks, cell, way) > 5)
            return FOUL_OVERLINE;
        fours += count_fours(marks, cell, way, &completions);
    }
    if (fours > 1)
        return FOUL_DOUBLE_FOUR;
    int threes = 0;
    for (int way = 0; way < 4; way++)
        threes += has_three(marks, cell, way);
    return threes > 1 ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

enum foul naive_foul(enum mark marks[static MAX_CELLS], int cell, enum mark first)
{
    marks[cell] = first;
    enum foul foul = foul_of_mark(marks, cell);
    marks[cell] = MARK_NONE;
    return foul;
}

static void judge_renju(const struct position *position, struct naive *naive)
{
    judge_exact(position, naive);
    if (position_turn(position) != position->first || naive->outcome.winner != MARK_NONE)
        return;
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        if (naive->legal[cell])
            naive->fouls[cell] = naive_foul(naive->marks, cell, position->first);
        naive->legal[cell] = naive->legal[cell] && naive->fouls[cell] == FOUL_NONE;
    }
}

static void judge_gravity(const struct position *position, struct naive *naive)
{
    judge_grid(position, naive);
    for (int cell = position->mode.width; cell < MAX_CELLS; cell++)
        if (naive->marks[cell - position->mode.width] == MARK_NONE)
            naive->legal[cell] = false;
}

static void judge_misere(const struct position *position, struct naive *naive)
{
    judge_grid(position, naive);
    if (naive->outcome.winner != MARK_NONE)
        naive->outcome.winner = mark_other(naive->outcome.winner);
}

/* The side to move, then each cell's mark and age. */
static void describe_vanishing(const struct position *position, int ply, int description[static 10])
{
    memset(description, 0, 10 * sizeof *description);
    description[9] = (int)position_mover(position, ply);
    for (int age = 1; age <= MIN(ply, 6); age++)
        description[position->moves.at[ply - age]] =
            2 * age + (int)position_mover(position, ply - age);
}

static void judge_vanishing(const struct position *position, struct naive *naive)
{
    place_from(position, position->moves.count - 6, naive);
    find_line(position->mode, naive);
    int now[10];
    describe_vanishing(position, position->moves.count, now);
    int occurrences = 0;
    for (int ply = 0; ply <= position->moves.count; ply++) {
        int then[10];
        describe_vanishing(position, ply, then);
        occurrences += memcmp(now, then, sizeof now) == 0;
    }
    if (occurrences == 3)
        naive->outcome.ending = ENDING_REPETITION;
    else if (position->moves.count == 200)
        naive->outcome.ending = ENDING_MOVE_LIMIT;
}

static int ultimate_cell(int board, int square)
{
    return (board / 3 * 3 + square / 3) * 9 + board % 3 * 3 + square % 3;
}

static void judge_ultimate(const struct position *position, struct naive *naive)
{
    const struct shape small = {3, 3, 1, 3};
    place_from(position, 0, naive);
    enum mark owners[9];
    bool open[9] = {false};
    for (int board = 0; board < 9; board++) {
        enum mark squares[9];
        for (int square = 0; square < 9; square++) {
            squares[square] = naive->marks[ultimate_cell(board, square)];
            open[board] = open[board] || squares[square] == MARK_NONE;
        }
        owners[board] = line_owner(small, squares, NULL);
        open[board] = open[board] && owners[board] == MARK_NONE;
    }

    int last = position->moves.count > 0 ? position->moves.at[position->moves.count - 1] : -1;
    int sent = last < 0 ? -1 : last / 9 % 3 * 3 + last % 3;
    bool in_line[9] = {false};
    naive->outcome.winner = line_owner(small, owners, in_line);
    for (int board = 0; board < 9; board++) {
        naive->in_line[ultimate_cell(board, 4)] = in_line[board];
        if (!open[board] || (sent >= 0 && open[sent] && board != sent))
            for (int square = 0; square < 9; square++)
                naive->legal[ultimate_cell(board, square)] = false;
    }

    int won[MARK_NONE + 1] = {0};
    for (int board = 0; board < 9; board++)
        won[owners[board]]++;
    if (mode_rule(position->mode) == RULE_MOST_BOARDS && naive->outcome.winner == MARK_NONE &&
        !memchr(open, true, sizeof open) && won[MARK_X] != won[MARK_O])
        naive->outcome =
            (struct outcome){ENDING_MOST_BOARDS, won[MARK_X] > won[MARK_O] ? MARK_X : MARK_O};
}

static void conclude(struct naive *naive)
{
    if (naive->outcome.ending == ENDING_MOST_BOARDS)
        return;
    if (naive->outcome.winner != MARK_NONE)
        naive->outcome.ending = ENDING_LINE;
    else if (!memchr(naive->legal, true, sizeof naive->legal))
        naive->outcome.ending = ENDING_NO_MOVES;
    if (naive->outcome.ending != ENDING_NONE) {
        memset(naive->legal, false, sizeof naive->legal);
        memset(naive->fouls, FOUL_NONE, sizeof naive->fouls);
    }
}

bool naive_judge(const struct position *position, struct naive *naive)
{
    static const struct {
        const char *family;
        enum rule rule;
        void (*judge)(const struct position *position, struct naive *naive);
    } judges[] = {
        {"ultimate", RULE_PLAIN, judge_ultimate}, {"ultimate", RULE_MOST_BOARDS, judge_ultimate},
        {"grid", RULE_PLAIN, judge_grid},         {"grid", RULE_EXACT, judge_exact},
        {"grid", RULE_CARO, judge_exact},         {"grid", RULE_RENJU, judge_renju},
        {"gravity", RULE_PLAIN, judge_gravity},   {"misere", RULE_PLAIN, judge_misere},
        {"qubic", RULE_PLAIN, judge_grid},        {"vanishing", RULE_PLAIN, judge_vanishing},
    };
    *naive = (struct naive){0};
    for (size_t i = 0; i < COUNT_OF(judges); i++) {
        if (text_equal(judges[i].family, mode_family(position->mode)) &&
            judges[i].rule == mode_rule(position->mode)) {
            judges[i].judge(position, naive);
            conclude(naive);
            return true;
        }
    }
    return false;
}
