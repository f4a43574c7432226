/* Counts a search's nodes and tells it when to stop. */
#pragma once

#include <stdbool.h>

#include "base/clock.h"
#include "search/search.h"

struct budget {
    struct search_limits limits;
    int64_t started_us;
    uint64_t nodes;
    bool spent;
};

static inline struct budget budget_start(const struct search_limits *limits)
{
    return (struct budget){.limits = *limits, .started_us = clock_now_us()};
}

/* How much of the tighter limit has gone, from 0. It reads the clock. */
static inline double budget_used(const struct budget *budget)
{
    const struct search_limits *limits = &budget->limits;
    double nodes = limits->nodes ? (double)budget->nodes / (double)limits->nodes : 0;
    double time = 0;
    if (limits->time_ms)
        time = (double)(clock_now_us() - budget->started_us) / (1000.0 * limits->time_ms);
    return MAX(nodes, time);
}

/* Counts one node, and returns whether the search must stop. It seldom reads the clock. */
static inline bool budget_spend(struct budget *budget)
{
    budget->nodes++;
    if (budget->nodes % 256 == 0 || budget->nodes == budget->limits.nodes) {
        const atomic_bool *stop = budget->limits.stop;
        budget->spent = budget->spent || budget_used(budget) >= 1 || (stop && atomic_load(stop));
    }
    return budget->spent;
}
