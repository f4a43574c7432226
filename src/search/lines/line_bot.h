/* The six levels of every game that a line_search plays. */
#pragma once

#include "search/lines/line_search.h"

/* The settings for analysis: it overlooks no line, and adds no noise. */
extern const struct line_skill line_bot_analyst;

struct line_skill line_bot_skill(int level);

/* These fit struct engine, for tables that start with a struct line_search. */
void line_bot_destroy(void *tables);
void line_bot_analyse(void *tables, const struct position *position,
                      const struct search_limits *limits, struct analysis *analysis);
cell_t line_bot_choose(void *tables, const struct position *position, int level, uint64_t seed,
                       const struct search_limits *limits);
