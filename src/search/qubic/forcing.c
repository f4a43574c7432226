#include "search/qubic/forcing.h"

#include <string.h>

/* The lines that hold that many of a side's marks and none of the other's. */
struct holdings {
    line_set ones, twos;
    int side;
};

struct run {
    line_set blank;
    struct holdings attacker, defender;
    uint64_t empty;
    uint64_t key;
    uint64_t allowed; /* every cell, or the one that blocks the defender's three */
};

static bool has_several(uint64_t cells)
{
    return (cells & (cells - 1)) != 0;
}

static cell_t first_of(uint64_t cells)
{
    return (cell_t)__builtin_ctzll(cells);
}

void forcing_prepare(struct forcing *forcing, const struct line_board *board)
{
    memset(forcing->cells_of, 0, sizeof forcing->cells_of);
    memset(forcing->lines_through, 0, sizeof forcing->lines_through);
    for (int cell = 0; cell < QUBIC_CELLS; cell++) {
        for (int i = 0; i < board->through_count[cell]; i++) {
            int line = board->through[cell][i];
            forcing->cells_of[line] |= UINT64_C(1) << cell;
            forcing->lines_through[cell][line / 64] |= UINT64_C(1) << line % 64;
        }
    }
}

/* The empty cells of some lines. `crossings` gets those that are in more than one of them. */
static uint64_t gaps_of(const struct forcing *forcing, line_set lines, uint64_t empty,
                        uint64_t *crossings)
{
    uint64_t gaps = 0;
    *crossings = 0;
    for (int word = 0; word < 2; word++) {
        for (uint64_t left = lines[word]; left; left &= left - 1) {
            uint64_t cells = forcing->cells_of[64 * word + first_of(left)] & empty;
            *crossings |= gaps & cells;
            gaps |= cells;
        }
    }
    return gaps;
}

/* Marks a cell for `mover`, and returns the cells where that side now threatens to win. */
static uint64_t mark(const struct forcing *forcing, struct run *run, struct holdings *mover,
                     struct holdings *other, cell_t cell)
{
    line_set through = forcing->lines_through[cell];
    line_set threes = mover->twos & through;
    mover->twos = (mover->twos & ~through) | (mover->ones & through);
    mover->ones = (mover->ones & ~through) | (run->blank & through);
    other->twos &= ~through;
    other->ones &= ~through;
    run->blank &= ~through;
    run->empty &= ~(UINT64_C(1) << cell);
    run->key ^= line_board_key(mover->side, cell);
    uint64_t crossings;
    return gaps_of(forcing, threes, run->empty, &crossings);
}

/* Plays a three and its block. Returns false if the block makes two threes for the defender. */
static bool force(const struct forcing *forcing, struct run *run, cell_t cell)
{
    cell_t block = first_of(mark(forcing, run, &run->attacker, &run->defender, cell));
    uint64_t counters = mark(forcing, run, &run->defender, &run->attacker, block);
    run->allowed = counters ? counters : UINT64_MAX;
    return !has_several(counters);
}

static struct line_win extend(struct forcing *forcing, const struct run *run, int length,
                              struct budget *budget)
{
    uint64_t forks;
    uint64_t threes = gaps_of(forcing, run->attacker.twos, run->empty, &forks) & run->allowed;
    if (forks & run->allowed)
        return (struct line_win){3, first_of(forks & run->allowed)};
    if (length == 1 || !threes)
        return (struct line_win){0};

    uint64_t *failure = &forcing->failures[run->key % FORCING_FAILURES];
    if (*failure >> 8 == run->key >> 8 && (uint8_t)*failure >= length)
        return (struct line_win){0};
    for (; threes; threes &= threes - 1) {
        if (budget_spend(budget))
            return (struct line_win){0};
        struct run next = *run;
        if (!force(forcing, &next, first_of(threes)))
            continue;
        struct line_win win = extend(forcing, &next, length - 1, budget);
        if (win.plies > 0)
            return (struct line_win){win.plies + 2, first_of(threes)};
    }
    if (!budget->spent)
        *failure = run->key >> 8 << 8 | (uint8_t)length;
    return (struct line_win){0};
}

static struct run run_from(const struct line_board *board)
{
    uint64_t counters = board->threats[!board->turn][0];
    struct run run = {
        .attacker.side = board->turn,
        .defender.side = !board->turn,
        .key = board->key,
        .allowed = counters ? counters : UINT64_MAX,
    };
    for (int cell = 0; cell < QUBIC_CELLS; cell++)
        run.empty |= (uint64_t)!board->taken[cell] << cell;

    /* By the attacker's marks and the defender's. */
    uint64_t lines[4][4][2] = {0};
    for (int line = 0; line < board->window_count; line++) {
        const uint8_t *marks = board->windows[line].marks;
        lines[marks[board->turn]][marks[!board->turn]][line / 64] |= UINT64_C(1) << line % 64;
    }
    memcpy(&run.blank, lines[0][0], sizeof(line_set));
    memcpy(&run.attacker.ones, lines[1][0], sizeof(line_set));
    memcpy(&run.attacker.twos, lines[2][0], sizeof(line_set));
    memcpy(&run.defender.ones, lines[0][1], sizeof(line_set));
    memcpy(&run.defender.twos, lines[0][2], sizeof(line_set));
    return run;
}

struct line_win forcing_find(struct forcing *forcing, const struct line_board *board, int length,
                             struct budget *budget)
{
    if (board->threat_count[board->turn] > 0)
        return (struct line_win){1, first_of(board->threats[board->turn][0])};
    if (length == 0 || board->threat_count[!board->turn] > 1)
        return (struct line_win){0};
    struct run run = run_from(board);
    return extend(forcing, &run, length, budget);
}
