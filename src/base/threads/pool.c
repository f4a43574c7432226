#include "base/threads/pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/threads/queue.h"

struct pool {
    struct pool_config config;
    struct queue *jobs;
    int running;
    pthread_t threads[];
};

pthread_t pool_start_thread(const char *name, void *(*run)(void *), void *argument)
{
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, run, argument);
    if (failure != 0) {
        log_warning("cannot start the %s thread: %s", name, strerror(failure));
        log_flush();
        abort();
    }
    pthread_setname_np(thread, name);
    return thread;
}

static void *run_jobs(void *argument)
{
    struct pool *pool = argument;
    if (pool->config.niceness > 0) {
        /* On Linux each thread has a niceness of its own. */
        id_t thread = (id_t)gettid();
        setpriority(PRIO_PROCESS, thread,
                    getpriority(PRIO_PROCESS, thread) + pool->config.niceness);
    }

    void *tool = pool->config.create_tool ? pool->config.create_tool(pool->config.context) : NULL;
    void *item;
    while (queue_take(pool->jobs, &item, 1, QUEUE_WAIT_FOREVER) > 0) {
        struct job *job = item;
        job->run(job, tool);
    }
    if (tool)
        pool->config.destroy_tool(tool);
    return NULL;
}

struct pool *pool_create(const struct pool_config *config)
{
    struct pool *pool = memory_alloc(sizeof *pool + (size_t)config->threads * sizeof(pthread_t));
    pool->config = *config;
    pool->jobs = queue_create(config->queue_capacity);
    while (pool->running < config->threads)
        pool->threads[pool->running++] = pool_start_thread(config->name, run_jobs, pool);
    return pool;
}

void pool_stop(struct pool *pool)
{
    queue_close(pool->jobs);
    while (pool->running > 0)
        pthread_join(pool->threads[--pool->running], NULL);
}

void pool_destroy(struct pool *pool)
{
    pool_stop(pool);
    queue_destroy(pool->jobs);
    free(pool);
}

bool pool_submit(struct pool *pool, struct job *job)
{
    return queue_push(pool->jobs, job);
}

size_t pool_backlog(struct pool *pool)
{
    return queue_length(pool->jobs);
}
