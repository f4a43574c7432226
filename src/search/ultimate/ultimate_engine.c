/* Ultimate's engine, as search.c sees it. */
#include "search/engine.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "search/ultimate/levels.h"
#include "search/ultimate/ultimate_weights.h"

enum {
    STRONG_TABLE_BITS = 20, /* 16 MB */
    CASUAL_TABLE_BITS = 15,
    LINE_NODES = 30000,
};

static const double max_unproven_value = 0.99;

struct tables {
    struct alphabeta *strong; /* keeps what it learns from move to move */
    struct alphabeta *casual;
};

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    tables->strong = alphabeta_create(weights_built_in(), STRONG_TABLE_BITS, ALPHABETA_STRONGEST);
    tables->casual = alphabeta_create(weights_built_in(), CASUAL_TABLE_BITS, ALPHABETA_PLAIN);
    return tables;
}

static void destroy(void *any_tables)
{
    struct tables *tables = any_tables;
    alphabeta_destroy(tables->strong);
    alphabeta_destroy(tables->casual);
    free(tables);
}

/* The chance of a win less the chance of a loss. */
static double value_of(const struct verdict *verdict)
{
    if (verdict->proven)
        return proof_value(verdict->proven);
    double value = tanh(verdict->score / (2.0 * SCORE_UNIT));
    return fmin(fmax(value, -max_unproven_value), max_unproven_value);
}

/* The moves that the table holds, as far as the search went. */
static void list_expected(const struct alphabeta *search, struct ultimate game,
                          const struct verdict *verdict, struct cells *line)
{
    ultimate_move_t move = verdict->best;
    do {
        line->at[line->count++] = ultimate_cell_of(move);
        ultimate_play(&game, move);
    } while (line->count < verdict->depth && !ultimate_is_over(&game) &&
             alphabeta_recall(search, &game, &move));
}

/* Each step of a proof is proven again, which the table makes cheap, up to the end of the game. */
static void list_proven(struct alphabeta *search, struct ultimate game, struct verdict step,
                        struct cells *line)
{
    for (uint64_t used = 0; step.proven; used += step.nodes) {
        line->at[line->count++] = ultimate_cell_of(step.best);
        ultimate_play(&game, step.best);
        if (ultimate_is_over(&game) || used >= LINE_NODES)
            return;
        step = alphabeta_run(search, &game, &(struct search_limits){.nodes = LINE_NODES - used});
    }
}

static void analyse(void *any_tables, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    struct tables *tables = any_tables;
    alphabeta_set_style(tables->strong, limits->is_steady ? ALPHABETA_STEADY : ALPHABETA_STRONGEST);
    struct verdict verdict = alphabeta_run(tables->strong, &position->state.ultimate, limits);
    analysis->best = ultimate_cell_of(verdict.best);
    analysis->value = value_of(&verdict);
    analysis->proven = verdict.proven;
    analysis->nodes = verdict.nodes;
    analysis->line.count = 0;
    if (verdict.proven)
        list_proven(tables->strong, position->state.ultimate, verdict, &analysis->line);
    else
        list_expected(tables->strong, position->state.ultimate, &verdict, &analysis->line);
}

static cell_t choose(void *any_tables, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits)
{
    struct tables *tables = any_tables;
    const struct ultimate *game = &position->state.ultimate;
    if (level < MAX_LEVEL || levels_is_opening(game))
        return ultimate_cell_of(levels_choose(tables->casual, game, level, seed, limits));
    alphabeta_set_style(tables->strong, ALPHABETA_STRONGEST);
    return ultimate_cell_of(alphabeta_run(tables->strong, game, limits).best);
}

const struct engine engine_ultimate = {
    .create = create,
    .destroy = destroy,
    .analyse = analyse,
    .choose = choose,
};
