/* The engine for K in a row on any flat grid: its levels, and how its searches share a budget. */
#include "search/engine.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "search/grid/casual.h"
#include "search/grid/endgame.h"
#include "search/grid/grid_solver.h"
#include "search/grid/pvs.h"

enum {
    FOURS_NODES = 50000,  /* the most for the search of all fours */
    SOLVED_NODES = 20000, /* to choose among moves that are known to keep the result */
    EASY_CELLS = 32,      /* up to which the solver is likely to finish */
    TOP_NOISE = 4,        /* enough to vary games, and too little to weaken them */
    SOLVED_NOISE = 200,   /* where any move on offer keeps the result */
};

static const double unproven_value = 0.99;

struct tables {
    struct pvs *pvs;
    struct solver solver;
    struct endgame endgame;
};

_Static_assert(sizeof(struct tables) + sizeof(struct pvs) <= (size_t)(ENGINE_MEMORY_MB - TABLE_MB)
                                                                 << 20,
               "the tables must fit an engine's memory");

/* The levels between the casual ones and the top look ahead a little, and misjudge a little. */
static const struct {
    int depth;
    int noise;
    uint64_t nodes;
} middle_levels[MAX_LEVEL - CASUAL_LEVELS - 1] = {
    {.depth = 1, .noise = 250, .nodes = 2000},
    {.depth = 4, .noise = 100, .nodes = 10000},
};

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    tables->pvs = pvs_create();
    return tables;
}

static void destroy(void *memory)
{
    struct tables *tables = memory;
    pvs_destroy(tables->pvs);
    free(tables);
}

/* A budget for one step: one part in `parts` of the whole, and at most `nodes` unless that is 0. */
static struct budget budget_part(const struct budget *whole, int parts, uint64_t nodes)
{
    struct search_limits limits = whole->limits;
    limits.most_ms = 0;
    limits.time_ms = (limits.time_ms + parts - 1) / parts;
    limits.nodes = (limits.nodes + (uint64_t)parts - 1) / (uint64_t)parts;
    if (nodes && (limits.nodes == 0 || nodes < limits.nodes))
        limits.nodes = nodes;
    return budget_start(&limits);
}

/* The solver knows only the plain rule, which is also the exact one where no overline fits. */
static bool suits_solver(struct mode mode)
{
    return mode_rule(mode) == RULE_PLAIN || mode.connect == MAX(mode.width, mode.height);
}

static struct solution try_solver(struct solver *solver, const struct position *position,
                                  struct budget *budget)
{
    if (!solver_load(solver, position))
        return (struct solution){.proven = PROOF_NONE};
    struct budget part = budget_part(budget, solver->cell_count <= EASY_CELLS ? 2 : 8, 0);
    struct solution solution = solver_solve(solver, position, &part);
    budget->nodes += part.nodes;
    return solution;
}

static struct proven_move try_endgame(struct tables *tables, uint64_t seed, struct budget *budget)
{
    struct budget part = budget_part(budget, 2, 0);
    struct proven_move found = endgame_solve(&tables->endgame, &tables->pvs->field, seed, &part);
    budget->nodes += part.nodes;
    return found;
}

static struct forced_win try_fours(struct pvs *pvs, struct budget *budget)
{
    struct budget part = budget_part(budget, 8, FOURS_NODES);
    struct forced_win win = threats_all_fours(&pvs->field, &pvs->refutations, &part);
    budget->nodes += part.nodes;
    return win;
}

static double value_of(enum proof proven, int score)
{
    if (proven == PROOF_NONE)
        return unproven_value * tanh(score / (2.0 * EVAL_SCALE));
    return proof_value(proven);
}

/* Solves the position, and lets the search choose among the moves that keep the result. */
static struct proven_move solve_and_choose(struct tables *tables, const struct position *position,
                                           struct pvs_request request, struct budget *budget)
{
    struct solution solution = try_solver(&tables->solver, position, budget);
    if (solution.proven == PROOF_NONE)
        return (struct proven_move){PROOF_NONE, NO_CELL};
    struct budget part = budget_part(budget, 4, SOLVED_NODES);
    request.only = &solution.moves;
    request.noise *= SOLVED_NOISE / TOP_NOISE;
    cell_t move = pvs_search(tables->pvs, &request, &part).move;
    budget->nodes += part.nodes;
    return (struct proven_move){solution.proven, move};
}

/* Full strength. Fills in all of the analysis but its line. */
static void think(struct tables *tables, const struct position *position,
                  struct pvs_request request, struct budget *budget, struct analysis *analysis)
{
    struct forced_win win = try_fours(tables->pvs, budget);
    struct proven_move best = {PROOF_WIN, win.move};
    if (win.plies == 0)
        best = suits_solver(position->mode) ? solve_and_choose(tables, position, request, budget)
                                            : try_endgame(tables, request.seed, budget);
    struct pvs_result result = {0};
    if (best.proven == PROOF_NONE) {
        request.has_history = !budget->limits.is_plain;
        result = pvs_search_together(tables->pvs, position, &request, budget);
        best.move = result.move;
        if (score_is_proven(result.score))
            best.proven = result.score > 0 ? PROOF_WIN : PROOF_LOSS;
    }
    analysis->best = best.move;
    analysis->proven = best.proven;
    analysis->value = value_of(best.proven, result.score);
    analysis->nodes = MAX(budget->nodes, 1);
}

static void load(struct pvs *pvs, const struct position *position, int level,
                 const struct search_limits *limits)
{
    table_resize(&pvs->table, limits->table_mb);
    pvs_load(pvs, position, eval_networks(position->mode, level == MAX_LEVEL && !limits->is_plain));
}

static void analyse(void *memory, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    struct tables *tables = memory;
    struct budget budget = budget_start(limits);
    load(tables->pvs, position, MAX_LEVEL, limits);
    think(tables, position, (struct pvs_request){.depth = MAX_DEPTH}, &budget, analysis);
    pvs_line(tables->pvs, analysis->best, &analysis->line);
}

static cell_t choose_middling(struct pvs *pvs, int level, uint64_t seed,
                              const struct budget *budget)
{
    int index = level - CASUAL_LEVELS - 1;
    struct pvs_request request = {
        .depth = middle_levels[index].depth,
        .noise = middle_levels[index].noise,
        .seed = seed,
        .is_blank = true,
    };
    struct budget part = budget_part(budget, 2, middle_levels[index].nodes);
    return pvs_search(pvs, &request, &part).move;
}

/* Against a four there is one move, or a win. Only caro can leave a choice. */
static bool is_forced(const struct field *field)
{
    if (!field_threats(field, mark_other(field->turn), THREAT_FIVE))
        return false;
    struct cells blocks;
    field_blocks(field, &blocks);
    return blocks.count <= 1;
}

static cell_t choose(void *memory, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits)
{
    struct tables *tables = memory;
    struct budget budget = budget_start(limits);
    const struct field *field = &tables->pvs->field;
    load(tables->pvs, position, level, limits);
    if (level <= CASUAL_LEVELS)
        return casual_choose(field, level, seed);
    if (level < MAX_LEVEL)
        return choose_middling(tables->pvs, level, seed, &budget);

    struct pvs_request request = {.depth = MAX_DEPTH, .noise = TOP_NOISE, .seed = seed};
    if (is_forced(field))
        return pvs_search(tables->pvs, &(struct pvs_request){.depth = 0}, &budget).move;
    struct analysis analysis;
    think(tables, position, request, &budget, &analysis);
    return analysis.best;
}

const struct engine engine_grid = {
    .create = create,
    .destroy = destroy,
    .analyse = analyse,
    .choose = choose,
};
