/* The two kinds of pool that the service has, by the tool that each thread is given. */
#pragma once

#include "base/threads/scheduler.h"
#include "search/search.h"
#include "store/db/db.h"

/* Each job gets a `struct db`. The URL is borrowed. */
struct pool *pools_create_database(const char *name, int threads, size_t queue_capacity,
                                   int niceness, char *database_url);

/* How many jobs may wait, and how long one may run before it has to give way. */
struct search_shares {
    size_t in_all;
    size_t of_a_group;
    size_t of_a_member;
    int turn_ms;
};

/* Each job gets a `struct searcher`, and gives way to the threads that serve people. */
struct scheduler *pools_create_search(const char *name, int threads, struct search_shares shares);
