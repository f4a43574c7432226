/* The two kinds of pool that the service has, by the tool that each thread is given. */
#pragma once

#include "base/pool.h"
#include "search/search.h"
#include "store/db/db.h"

/* Each job gets a `struct db`. The URL is borrowed. */
struct pool *pools_create_database(const char *name, int threads, size_t queue_capacity,
                                   int niceness, char *database_url);

/* Each job gets a `struct searcher`, and gives way to the threads that serve people. */
struct pool *pools_create_search(const char *name, int threads, size_t queue_capacity);
