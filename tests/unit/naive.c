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
}

static void conclude(struct naive *naive)
{
    if (naive->outcome.winner != MARK_NONE)
        naive->outcome.ending = ENDING_LINE;
    else if (!memchr(naive->legal, true, sizeof naive->legal))
        naive->outcome.ending = ENDING_NO_MOVES;
    if (naive->outcome.ending != ENDING_NONE)
        memset(naive->legal, false, sizeof naive->legal);
}

bool naive_judge(const struct position *position, struct naive *naive)
{
    static const struct {
        const char *family;
        void (*judge)(const struct position *position, struct naive *naive);
    } judges[] = {
        {"ultimate", judge_ultimate}, {"grid", judge_grid},  {"gravity", judge_gravity},
        {"misere", judge_misere},     {"qubic", judge_grid}, {"vanishing", judge_vanishing},
    };
    *naive = (struct naive){0};
    for (size_t i = 0; i < COUNT_OF(judges); i++) {
        if (text_equal(judges[i].family, mode_family(position->mode))) {
            judges[i].judge(position, naive);
            conclude(naive);
            return true;
        }
    }
    return false;
}
