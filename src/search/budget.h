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

/*
 * A budget to continue a search until `share` of the `whole` limits has gone or it has searched
 * `more_nodes` further nodes, unless that is 0.
 */
static inline struct budget budget_until(const struct budget *so_far,
                                         const struct search_limits *whole, double share,
                                         uint64_t more_nodes)
{
    struct budget part = {
        .limits = *whole, .started_us = so_far->started_us, .nodes = so_far->nodes};
    if (whole->time_ms)
        part.limits.time_ms = MAX(1, (int)(whole->time_ms * share));
    if (whole->nodes && share < 1)
        part.limits.nodes = MAX(1, (uint64_t)((double)whole->nodes * share));
    if (more_nodes && (!whole->nodes || part.nodes + more_nodes < part.limits.nodes))
        part.limits.nodes = part.nodes + more_nodes;
    part.spent = budget_used(&part) >= 1 || (whole->stop && atomic_load(whole->stop));
    return part;
}

/* Counts the nodes of a search that kept its own count, and reads the clock. */
static inline void budget_spend_many(struct budget *budget, uint64_t nodes)
{
    const atomic_bool *stop = budget->limits.stop;
    budget->nodes += nodes;
    budget->spent = budget->spent || budget_used(budget) >= 1 || (stop && atomic_load(stop));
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
