/*
 * The engine for vanishing, which solves the whole game backwards from its ends.
 *
 * A game's history matters in two ways. A position that has occurred twice is a draw to enter, so
 * the game is solved with those positions left open; the quickest win then repeats nothing, since
 * each move brings it nearer. And a win counts only if it comes by the last ply.
 *
 * Solving is a small, fixed amount of work, so the limits of a search are not consulted.
 */
#include "rules/vanishing.h"

#include <stdlib.h>

#include "base/memory.h"
#include "search/engine.h"

enum {
    CELLS = 9,
    OLDEST_PLACE = 100000,
    MARKS_LIMIT = 10 * OLDEST_PLACE,
    ARRANGEMENTS = 1 + 9 + 72 + 504 + 3024 + 15120 + 60480, /* of up to six moves */
    OPEN = UINT8_MAX, /* as a count of plies: neither side can force a line */
    DRAWN_LINE_PLIES = 8,
};

struct state {
    int marks; /* the last six moves as decimal digits from 1, with the latest in the units */
    int side;  /* to move */
};

struct facts {
    uint8_t plies;     /* to the end under best play: an odd count is a win for the mover */
    uint8_t undecided; /* moves that are not yet known to lose, or 0 to leave the state alone */
};

struct tables {
    struct facts of[MARKS_LIMIT][2];
    int arrangements[ARRANGEMENTS];
    struct state solved[2 * ARRANGEMENTS]; /* in order of their plies */
    int solved_count;
    bool is_plain; /* solved, and with no position left open */
};

static struct state state_after(struct state state, cell_t cell)
{
    return (struct state){state.marks % OLDEST_PLACE * 10 + cell + 1, !state.side};
}

static struct state state_at(const struct cells *moves, int ply)
{
    struct state state = {0};
    for (int i = MAX(0, ply - VANISHING_MARKS); i < ply; i++)
        state = state_after(state, moves->at[i]);
    state.side = ply % 2;
    return state;
}

static struct facts *facts_of(struct tables *tables, struct state state)
{
    return &tables->of[state.marks][state.side];
}

static unsigned free_cells(int marks)
{
    unsigned cells = (1U << CELLS) - 1;
    for (; marks > 0; marks /= 10)
        cells &= ~(1U << marks % 10 >> 1);
    return cells;
}

/* In a magic square, three cells are in line exactly when they add up to 15. */
static bool last_move_won(int marks)
{
    static const int magic[CELLS + 1] = {15, 2, 7, 6, 9, 5, 1, 4, 3, 8};
    return magic[marks % 10] + magic[marks / 100 % 10] + magic[marks / 10000 % 10] == 15;
}

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    int *marks = tables->arrangements;
    for (int i = 0, count = 1; marks[i] < OLDEST_PLACE; i++)
        for (unsigned cells = free_cells(marks[i]); cells; cells &= cells - 1)
            marks[count++] = marks[i] * 10 + __builtin_ctz(cells) + 1;
    return tables;
}

static void settle(struct tables *tables, struct state state, int plies)
{
    *facts_of(tables, state) = (struct facts){.plies = (uint8_t)plies};
    tables->solved[tables->solved_count++] = state;
}

static void start_from_the_ends(struct tables *tables)
{
    tables->solved_count = 0;
    for (int i = 0; i < ARRANGEMENTS; i++) {
        int marks = tables->arrangements[i];
        struct facts unsolved = {OPEN, (uint8_t)__builtin_popcount(free_cells(marks))};
        for (struct state state = {marks, 0}; state.side < 2; state.side++) {
            if (last_move_won(marks))
                settle(tables, state, 0);
            else
                *facts_of(tables, state) = unsolved;
        }
    }
}

/* One move to a lost state wins, and a state is lost once all its moves lead to won ones. */
static void tell_parent(struct tables *tables, struct state parent, int child_plies)
{
    struct facts *facts = facts_of(tables, parent);
    if (facts->undecided > 0 && (child_plies % 2 == 0 || --facts->undecided == 0))
        settle(tables, parent, child_plies + 1);
}

static void work_backwards(struct tables *tables)
{
    for (int i = 0; i < tables->solved_count; i++) {
        struct state child = tables->solved[i];
        if (child.marks == 0)
            continue;
        int plies = facts_of(tables, child)->plies;
        struct state parent = {child.marks / 10, !child.side};
        tell_parent(tables, parent, plies);

        /* On a full set of marks, the last move may have removed one from any free cell. */
        unsigned removed = child.marks >= OLDEST_PLACE ? free_cells(child.marks) : 0;
        for (; removed; removed &= removed - 1) {
            parent.marks = (__builtin_ctz(removed) + 1) * OLDEST_PLACE + child.marks / 10;
            tell_parent(tables, parent, plies);
        }
    }
}

/* Returns the count of states that it worked on. */
static uint64_t solve(struct tables *tables, const struct cells *moves)
{
    struct state repeated[VANISHING_PLIES];
    int count = 0;
    for (int ply = VANISHING_MARKS; ply <= moves->count; ply++)
        if (vanishing_occurrences(moves, ply) == VANISHING_REPEATS - 1)
            repeated[count++] = state_at(moves, ply);
    if (count == 0 && tables->is_plain)
        return 0;

    start_from_the_ends(tables);
    for (int i = 0; i < count; i++)
        facts_of(tables, repeated[i])->undecided = 0;
    work_backwards(tables);
    tables->is_plain = count == 0;
    return (uint64_t)tables->solved_count;
}

/* Above 0 for a win and below for a loss, the quicker the larger, within `horizon` plies. */
static int score_move(struct tables *tables, const struct cells *moves, cell_t cell, int horizon)
{
    int plies = 1 + facts_of(tables, state_after(state_at(moves, moves->count), cell))->plies;
    if (plies > MIN(horizon, VANISHING_PLIES - moves->count))
        return 0;
    return plies % 2 != 0 ? OPEN - plies : plies - OPEN;
}

/* Among equal moves it prefers, as people do, the cells that are in the most lines. */
static cell_t best_move(struct tables *tables, const struct position *position, int horizon,
                        struct rng *rng)
{
    static const int lines_through[CELLS] = {3, 2, 3, 2, 4, 2, 3, 2, 3};
    struct cells legal;
    position_legal_moves(position, &legal);
    cell_t best = NO_CELL;
    double best_score = -OPEN;
    for (int i = 0; i < legal.count; i++) {
        cell_t cell = legal.at[i];
        double taste = rng_unit(rng) * lines_through[cell] / CELLS;
        double score = score_move(tables, &position->moves, cell, horizon) + taste;
        if (score > best_score) {
            best_score = score;
            best = cell;
        }
    }
    return best;
}

static void analyse(void *tables, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    (void)limits;
    analysis->nodes = 1 + solve(tables, &position->moves);
    struct rng rng = {0};
    analysis->best = best_move(tables, position, VANISHING_PLIES, &rng);
    int score = score_move(tables, &position->moves, analysis->best, VANISHING_PLIES);
    analysis->proven = score > 0 ? PROOF_WIN : score < 0 ? PROOF_LOSS : PROOF_DRAW;
    analysis->value = proof_value(analysis->proven);

    struct position game = *position;
    struct cells *line = &analysis->line;
    for (cell_t cell = analysis->best;; cell = best_move(tables, &game, VANISHING_PLIES, &rng)) {
        line->at[line->count++] = cell;
        position_play_legal(&game, cell);
        if (game.outcome.ending != ENDING_NONE || (score == 0 && line->count == DRAWN_LINE_PLIES))
            break;
    }
}

static cell_t choose(void *tables, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits)
{
    /* How many plies a level sees, which varies by move. It needs one to win, and two to block. */
    static const struct {
        int least, most;
    } horizons[MAX_LEVEL + 1] = {
        [1] = {1, 2}, [2] = {1, 5},  [3] = {3, 6},
        [4] = {5, 9}, [5] = {8, 13}, [6] = {VANISHING_PLIES, VANISHING_PLIES},
    };
    (void)limits;
    solve(tables, &position->moves);
    struct rng rng = {seed};
    int spread = horizons[level].most - horizons[level].least;
    int horizon = horizons[level].least + (int)rng_below(&rng, (uint32_t)spread + 1);
    return best_move(tables, position, horizon, &rng);
}

const struct engine engine_vanishing = {
    .create = create,
    .destroy = free,
    .analyse = analyse,
    .choose = choose,
};
