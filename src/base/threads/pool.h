/* Threads that run jobs from a bounded queue, each with a tool of its own, such as a connection. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Embed one in whatever the job needs. It must live until `run` is called. */
struct job {
    void (*run)(struct job *job, void *tool);
};

struct pool_config {
    const char *name; /* of its threads, as top shows it */
    int threads;
    size_t queue_capacity;
    int niceness; /* above 0, its threads give way to the rest of the machine */
    void *(*create_tool)(void *context); /* NULL if its jobs need none */
    void (*destroy_tool)(void *tool);
    void *context;
};

struct pool *pool_create(const struct pool_config *config);

/* Runs the jobs that wait, and ends the threads. From then on it refuses every job. */
void pool_stop(struct pool *pool);

/* Stops the pool first, if it is still running. */
void pool_destroy(struct pool *pool);

/* Returns false, and never runs the job, when the queue is full. */
bool pool_submit(struct pool *pool, struct job *job);

/* The jobs that wait for a thread. */
size_t pool_backlog(struct pool *pool);

/* Starts one named thread, or ends the process. */
pthread_t pool_start_thread(const char *name, void *(*run)(void *), void *argument);
