/*
 * The engine for gravity. A brief alpha-beta finds short wins and orders the moves. The book or the
 * solver then tries for a proof, and if they fail alpha-beta gets the rest of the time.
 */
#include "search/engine.h"

#include "base/memory.h"
#include "search/gravity/gravity_book.h"
#include "search/gravity/gravity_lines.h"
#include "search/lines/line_bot.h"

enum {
    SOLVER_TABLE_MB = 22,
    GLANCE_NODES = 20000,
    LINE_STEP_NODES = 1000,
    RESISTANCE_NODES = 500000,
    LEAST_NODES = 50000,
    LIKELY_SOLVED = 36, /* empty cells */
};

struct tables {
    struct line_search search;
    struct gravity_solver solver;
};

static struct solution solve(struct tables *tables, const struct position *position)
{
    struct solution known = gravity_book_find(gravity_book_built_in(), position);
    if (known.proven)
        return known;
    return gravity_solver_solve(&tables->solver, position, &tables->search.budget);
}

static bool is_shown_to_draw(struct tables *tables, const struct position *position, cell_t cell)
{
    struct position next = *position;
    position_play_legal(&next, cell);
    struct solution known = gravity_book_find(gravity_book_built_in(), &next);
    if (known.proven)
        return known.proven == PROOF_DRAW;
    return gravity_solver_move_reaches(&tables->solver, position, cell, GOAL_DRAW,
                                       &tables->search.budget);
}

/* Of the moves that draw, alpha-beta's favourite sets the most problems, and varies with the seed.
 */
static cell_t best_draw(struct tables *tables, const struct position *position, cell_t proven)
{
    const struct line_search *search = &tables->search;
    for (int i = 0; i < search->choice_count && search->choices[i].cell != proven; i++)
        if (is_shown_to_draw(tables, position, search->choices[i].cell))
            return search->choices[i].cell;
    return proven;
}

/*
 * Goes on from line_search_start, with as much of `limits` as it needs. The best move is the
 * solution's, or if that has none, alpha-beta's first choice.
 */
static struct solution think(struct tables *tables, const struct position *position,
                             const struct search_limits *limits)
{
    struct line_search *search = &tables->search;
    if (gravity_solver_fits(position->mode)) {
        search->budget = budget_until(&search->budget, limits, 0.1, GLANCE_NODES);
        line_search_deepen(search);
        if (search->proven)
            return (struct solution){search->proven, NO_CELL};

        double share = search->board.empty <= LIKELY_SOLVED ? 0.9 : 0.6;
        search->budget = budget_until(&search->budget, limits, share, 0);
        struct solution solution = solve(tables, position);
        if (solution.proven == PROOF_DRAW) {
            search->budget = budget_until(&search->budget, limits, 1, GLANCE_NODES);
            solution.best = best_draw(tables, position, solution.best);
        }
        if (solution.proven)
            return solution;
    }
    search->budget = budget_until(&search->budget, limits, 1, 0);
    line_search_deepen(search);
    return (struct solution){search->proven, NO_CELL};
}

/* A move that keeps a proven value, or NO_CELL if none is found quickly. */
static cell_t next_in_proof(struct tables *tables, const struct position *position, int value,
                            const struct search_limits *limits)
{
    struct line_search *search = &tables->search;
    struct budget glance = budget_until(&search->budget, limits, 1, LINE_STEP_NODES);
    line_search_start(search, position, line_bot_analyst, 0, glance);
    line_search_deepen(search);
    if (search->proven || value < 0)
        return search->choices[0].cell;
    struct solution known = gravity_book_find(gravity_book_built_in(), position);
    if (known.proven)
        return known.best;
    search->budget = budget_until(&search->budget, limits, 1, GLANCE_NODES);
    return gravity_solver_find_move(&tables->solver, position, value > 0 ? GOAL_WIN : GOAL_DRAW,
                                    &search->budget);
}

/* The solver stores no moves, so a proof's line is rebuilt. It need not be the shortest. */
static void trace_proof(struct tables *tables, struct position position,
                        const struct search_limits *limits, struct analysis *analysis)
{
    struct cells *line = &analysis->line;
    line->count = 0;
    int value = (int)analysis->value;
    for (cell_t cell = analysis->best; cell != NO_CELL;) {
        line->at[line->count++] = cell;
        position_play_legal(&position, cell);
        if (position.outcome.ending != ENDING_NONE)
            break;
        value = -value;
        cell = next_in_proof(tables, &position, value, limits);
    }
    analysis->nodes = tables->search.budget.nodes;
}

static void analyse(void *memory, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    struct tables *tables = memory;
    line_search_start(&tables->search, position, line_bot_analyst, 0, budget_start(limits));
    struct solution solution = think(tables, position, limits);
    line_search_report(&tables->search, position, analysis);
    if (!solution.proven || !gravity_solver_fits(position->mode))
        return;
    analysis->proven = solution.proven;
    analysis->value = proof_value(solution.proven);
    if (solution.best != NO_CELL)
        analysis->best = solution.best;
    trace_proof(tables, *position, limits, analysis);
}

/*
 * The book leaves off where the win is quick to find, but on a busy machine a short time limit can
 * pass with hardly a node searched. So a time limit does not end the search before LEAST_NODES.
 */
static cell_t find_win_in_overtime(struct tables *tables, const struct position *position,
                                   const struct search_limits *limits)
{
    if (!gravity_book_covers(position->mode))
        return NO_CELL;
    struct search_limits untimed = *limits;
    untimed.time_ms = 0;
    untimed.nodes = limits->nodes ? MIN(limits->nodes, LEAST_NODES) : LEAST_NODES;
    struct budget budget = budget_until(&tables->search.budget, &untimed, 1, 0);
    return gravity_solver_find_move(&tables->solver, position, GOAL_WIN, &budget);
}

static cell_t choose(void *memory, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits)
{
    struct tables *tables = memory;
    struct line_search *search = &tables->search;
    if (level < MAX_LEVEL)
        return line_bot_choose(search, position, level, seed, limits);
    line_search_start(search, position, line_bot_skill(level), seed, budget_start(limits));
    if (search->choice_count == 1)
        return search->choices[0].cell;

    struct solution solution = think(tables, position, limits);
    if (!solution.proven)
        solution.best = find_win_in_overtime(tables, position, limits);
    if (solution.proven == PROOF_LOSS) {
        /* Few opponents are perfect, so a lost game still deserves a good move. */
        search->budget = budget_until(&search->budget, limits, 1, RESISTANCE_NODES);
        line_search_deepen(search);
    }
    return solution.best != NO_CELL ? solution.best : search->choices[0].cell;
}

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    line_search_init(&tables->search, &gravity_game);
    gravity_solver_init(&tables->solver, SOLVER_TABLE_MB);
    return tables;
}

static void destroy(void *memory)
{
    struct tables *tables = memory;
    gravity_solver_finish(&tables->solver);
    line_bot_destroy(tables);
}

const struct engine engine_gravity = {
    .create = create,
    .destroy = destroy,
    .analyse = analyse,
    .choose = choose,
};
