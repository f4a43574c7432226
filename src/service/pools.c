#include "service/pools.h"

enum {
    SEARCH_NICENESS = 10
};

static void *create_db(void *url)
{
    return db_create(url);
}

static void destroy_db(void *db)
{
    db_destroy(db);
}

struct pool *pools_create_database(const char *name, int threads, size_t queue_capacity,
                                   int niceness, char *database_url)
{
    return pool_create(&(struct pool_config){
        .name = name,
        .threads = threads,
        .queue_capacity = queue_capacity,
        .niceness = niceness,
        .create_tool = create_db,
        .destroy_tool = destroy_db,
        .context = database_url,
    });
}

static void *create_searcher(void *context)
{
    (void)context;
    return searcher_create();
}

static void destroy_searcher(void *searcher)
{
    searcher_destroy(searcher);
}

struct scheduler *pools_create_search(const char *name, int threads, struct search_shares shares)
{
    return scheduler_create(&(struct scheduler_config){
        .pool = {.name = name,
                 .threads = threads,
                 .queue_capacity = shares.in_all,
                 .niceness = SEARCH_NICENESS,
                 .create_tool = create_searcher,
                 .destroy_tool = destroy_searcher},
        .max_waiting = {[OWNER_GROUP] = shares.of_a_group, [OWNER_MEMBER] = shares.of_a_member},
        .turn_ms = shares.turn_ms,
    });
}
