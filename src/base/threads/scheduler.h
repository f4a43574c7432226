/*
 * A pool for long jobs that can be cut short, such as searches. The job that is due first runs
 * first, and among equals the owners take turns. Once a job has run for a turn, it is asked to stop
 * if another is waiting that is due sooner, or whose owner has fewer threads.
 *
 * Work that must not be cut short can share the threads too: split it into jobs of about a turn,
 * submit each when the last has ended, and ignore `stop`.
 */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/list.h"
#include "base/threads/pool.h"

/* Groups share the threads equally, and the members of a group share its part. */
enum owner_level {
    OWNER_GROUP,  /* such as an address */
    OWNER_MEMBER, /* such as one browser behind that address */
    OWNER_LEVELS
};

/* Embed one in whatever the job needs. It must live until `finish` is called. */
struct scheduled_job {
    void (*run)(struct scheduled_job *job, void *tool);
    void (*finish)(struct scheduled_job *job); /* after `run`, on its thread; it may free the job */
    int64_t due_ms;
    uint64_t owner[OWNER_LEVELS];

    /* `run` should return soon after this is set. The submitter may set it too, at any time. */
    atomic_bool stop;

    /* The scheduler's own. */
    struct list link;
    uint64_t ticket[OWNER_LEVELS]; /* its owner's place in the line */
    int64_t started_ms;
};

struct scheduler_config {
    struct pool_config pool;          /* its queue_capacity limits all the waiting jobs */
    size_t max_waiting[OWNER_LEVELS]; /* and these, the waiting jobs of one owner */
    int turn_ms;
};

struct scheduler_counts {
    size_t waiting;
    size_t running;
};

struct scheduler *scheduler_create(const struct scheduler_config *config);

/* Sets `stop` on every job, now and from now on. */
void scheduler_hurry(struct scheduler *scheduler);

/* Hurries and runs the jobs that wait, and ends the threads. From then on it refuses every job. */
void scheduler_stop(struct scheduler *scheduler);
void scheduler_destroy(struct scheduler *scheduler);

/* Returns false, and never runs the job, when too many wait. */
bool scheduler_submit(struct scheduler *scheduler, struct scheduled_job *job);

struct scheduler_counts scheduler_counts(struct scheduler *scheduler);
