#include "search/lines/line_bot.h"

#include <stdlib.h>

const struct line_skill line_bot_analyst = {.depth = LINE_MAX_DEPTH, .reach = LINE_MAX_REACH};

/* No level ever moves at random. A weak one looks less far, and overlooks some of the lines. */
static const struct {
    struct line_skill skill;
    uint64_t nodes;
} levels[MAX_LEVEL + 1] = {
    [1] = {{.depth = 1, .reach = 0, .noise = 200, .miss = 0.9}, 1000},
    [2] = {{.depth = 1, .reach = 0, .noise = 50, .miss = 0.35}, 1000},
    [3] = {{.depth = 2, .reach = 1, .noise = 25, .miss = 0.1}, 5000},
    [4] = {{.depth = 4, .reach = 2, .noise = 15, .miss = 0.02}, 15000},
    [5] = {{.depth = 8, .reach = 4, .noise = 8}, 50000},
    [6] = {{.depth = LINE_MAX_DEPTH, .reach = LINE_MAX_REACH, .noise = 3}, 0},
};

struct line_skill line_bot_skill(int level)
{
    return levels[level].skill;
}

void line_bot_destroy(void *tables)
{
    line_search_finish(tables);
    free(tables);
}

void line_bot_analyse(void *tables, const struct position *position,
                      const struct search_limits *limits, struct analysis *analysis)
{
    struct line_search *search = tables;
    line_search_start(search, position, line_bot_analyst, 0, budget_start(limits));
    line_search_deepen(search);
    line_search_report(search, position, analysis);
}

cell_t line_bot_choose(void *tables, const struct position *position, int level, uint64_t seed,
                       const struct search_limits *limits)
{
    struct line_search *search = tables;
    struct budget budget = budget_start(limits);
    if (level < MAX_LEVEL)
        budget = budget_until(&budget, limits, 0.5, levels[level].nodes);
    line_search_start(search, position, levels[level].skill, seed, budget);
    if (search->choice_count > 1)
        line_search_deepen(search);
    return search->choices[0].cell;
}
