/*
 * The engine for gravity. A brief alpha-beta finds short wins and orders the moves. The solver
 * then tries for a proof, and if it fails alpha-beta gets the rest of the time.
 */
#include "search/engine.h"

#include <string.h>

#include "base/memory.h"
#include "search/gravity/gravity_lines.h"
#include "search/gravity/gravity_solver.h"
#include "search/lines/line_bot.h"

enum {
    GLANCE_NODES = 20000,
    LINE_STEP_NODES = 1000,
    LIKELY_SOLVED = 30, /* empty cells */
};

struct tables {
    struct line_search search;
    struct gravity_solver solver;
};

/* Moves past the choices that miss the goal. Returns whether it stopped at one that reaches it. */
static bool find_choice(struct tables *tables, const struct position *position, enum goal goal,
                        int *index)
{
    struct line_search *search = &tables->search;
    for (; *index < search->choice_count; ++*index) {
        const struct line_choice *choice = &search->choices[*index];
        bool reaches =
            !choice->loss && gravity_solver_move_reaches(&tables->solver, position, choice->cell,
                                                         goal, &search->budget);
        if (reaches || search->budget.spent)
            break;
    }
    return *index < search->choice_count && !search->budget.spent;
}

static void drop_first_choices(struct line_search *search, int count)
{
    search->choice_count -= count;
    memmove(search->choices, &search->choices[count],
            (size_t)search->choice_count * sizeof *search->choices);
}

/* Returns whether the first choice is now known not to lose, or known to be as good as any. */
static bool solve(struct tables *tables, const struct position *position)
{
    struct line_search *search = &tables->search;
    int index = 0;
    bool holds = find_choice(tables, position, GOAL_DRAW, &index);
    if (index == search->choice_count) {
        search->proven = PROOF_LOSS;
        return true;
    }
    drop_first_choices(search, index);
    if (!holds)
        return false;

    search->score = MAX(search->score, 0);
    index = 0;
    if (find_choice(tables, position, GOAL_WIN, &index)) {
        drop_first_choices(search, index);
        search->proven = PROOF_WIN;
    } else if (index == search->choice_count) {
        search->proven = PROOF_DRAW;
    }
    return true;
}

/* Goes on from line_search_start, with as much of `limits` as it needs. */
static void think(struct tables *tables, const struct position *position,
                  const struct search_limits *limits)
{
    struct line_search *search = &tables->search;
    if (gravity_solver_fits(position->mode)) {
        search->budget = budget_until(&search->budget, limits, 0.1, GLANCE_NODES);
        line_search_deepen(search);
        double share = search->board.empty <= LIKELY_SOLVED ? 0.9 : 0.6;
        search->budget = budget_until(&search->budget, limits, share, 0);
        if (search->proven || solve(tables, position))
            return;
    }
    search->budget = budget_until(&search->budget, limits, 1, 0);
    line_search_deepen(search);
}

/* The solver stores no moves, so a proof's line is rebuilt from moves that keep the result.
 */
static void trace_proof(struct tables *tables, struct position position,
                        const struct search_limits *limits, struct analysis *analysis)
{
    struct line_search *search = &tables->search;
    struct cells *line = &analysis->line;
    line->count = 1;
    position_play_legal(&position, analysis->best);
    for (int value = -(int)analysis->value; position.outcome.ending == ENDING_NONE;
         value = -value) {
        struct budget glance = budget_until(&search->budget, limits, 1, LINE_STEP_NODES);
        line_search_start(search, &position, line_bot_analyst, 0, glance);
        line_search_deepen(search);
        search->budget = budget_until(&search->budget, limits, 1, GLANCE_NODES);
        int index = 0;
        if (value >= 0 && !search->proven &&
            !find_choice(tables, &position, value > 0 ? GOAL_WIN : GOAL_DRAW, &index))
            break;
        line->at[line->count++] = search->choices[index].cell;
        position_play_legal(&position, search->choices[index].cell);
    }
    analysis->nodes = search->budget.nodes;
}

static void analyse(void *memory, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    struct tables *tables = memory;
    line_search_start(&tables->search, position, line_bot_analyst, 0, budget_start(limits));
    think(tables, position, limits);
    line_search_report(&tables->search, position, analysis);
    if (analysis->proven && gravity_solver_fits(position->mode))
        trace_proof(tables, *position, limits, analysis);
}

static cell_t choose(void *memory, const struct position *position, int level, uint64_t seed,
                     const struct search_limits *limits)
{
    struct tables *tables = memory;
    if (level < MAX_LEVEL)
        return line_bot_choose(&tables->search, position, level, seed, limits);
    line_search_start(&tables->search, position, line_bot_skill(level), seed, budget_start(limits));
    if (tables->search.choice_count > 1)
        think(tables, position, limits);
    return tables->search.choices[0].cell;
}

static void *create(void)
{
    struct tables *tables = memory_alloc(sizeof *tables);
    line_search_init(&tables->search, &gravity_game);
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
