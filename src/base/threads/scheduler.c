#include "base/threads/scheduler.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"

enum {
    CHECK_INTERVAL_MS = 10
};

struct scheduler {
    struct scheduler_config config;
    struct pool *pool;
    struct job next;   /* given to the pool once for each job; it runs whichever is first by then */
    pthread_t monitor; /* cuts jobs short */

    pthread_mutex_t lock;
    pthread_cond_t submitted;
    struct list waiting; /* oldest first */
    struct list running;
    size_t running_count;
    uint64_t last_ticket;
    bool hurried;
    bool closed;
};

static struct scheduled_job *job_of(struct list *link)
{
    return CONTAINER_OF(link, struct scheduled_job, link);
}

static bool same_owner(const struct scheduled_job *a, const struct scheduled_job *b,
                       enum owner_level level)
{
    return a->owner[OWNER_GROUP] == b->owner[OWNER_GROUP] && a->owner[level] == b->owner[level];
}

static size_t count_owned(struct list *jobs, const struct scheduled_job *like,
                          enum owner_level level)
{
    size_t count = 0;
    LIST_EACH (link, jobs)
        count += same_owner(job_of(link), like, level);
    return count;
}

/* A job that has been stopped already goes first, since it takes no time and frees its place. */
static bool goes_before(const struct scheduled_job *a, const struct scheduled_job *b)
{
    if (a->stop != b->stop)
        return a->stop;
    if (a->due_ms != b->due_ms)
        return a->due_ms < b->due_ms;
    enum owner_level level = same_owner(a, b, OWNER_GROUP) ? OWNER_MEMBER : OWNER_GROUP;
    return a->ticket[level] < b->ticket[level];
}

static struct scheduled_job *first_waiting(struct scheduler *scheduler)
{
    struct scheduled_job *first = job_of(scheduler->waiting.next);
    LIST_EACH (link, &scheduler->waiting) {
        if (goes_before(job_of(link), first))
            first = job_of(link);
    }
    return first;
}

/* Sends the owner of a job that starts or ends to the back of the line. */
static void pass_turn(struct scheduler *scheduler, const struct scheduled_job *job)
{
    uint64_t ticket = ++scheduler->last_ticket;
    LIST_EACH (link, &scheduler->waiting) {
        for (enum owner_level level = 0; level < OWNER_LEVELS; level++) {
            if (same_owner(job_of(link), job, level))
                job_of(link)->ticket[level] = ticket;
        }
    }
}

static void run_next(struct job *next, void *tool)
{
    struct scheduler *scheduler = CONTAINER_OF(next, struct scheduler, next);
    pthread_mutex_lock(&scheduler->lock);
    struct scheduled_job *job = first_waiting(scheduler);
    list_remove(&job->link);
    list_append(&scheduler->running, &job->link);
    scheduler->running_count++;
    job->started_ms = clock_now_ms();
    pass_turn(scheduler, job);
    pthread_mutex_unlock(&scheduler->lock);

    job->run(job, tool);

    pthread_mutex_lock(&scheduler->lock);
    list_remove(&job->link);
    scheduler->running_count--;
    pass_turn(scheduler, job);
    pthread_mutex_unlock(&scheduler->lock);
    job->finish(job);
}

static bool has_better_claim(struct scheduler *scheduler, const struct scheduled_job *waiting,
                             const struct scheduled_job *running)
{
    if (waiting->due_ms != running->due_ms)
        return waiting->due_ms < running->due_ms;
    enum owner_level level = same_owner(waiting, running, OWNER_GROUP) ? OWNER_MEMBER : OWNER_GROUP;
    return count_owned(&scheduler->running, waiting, level) <
           count_owned(&scheduler->running, running, level);
}

static bool should_give_way(struct scheduler *scheduler, const struct scheduled_job *running)
{
    if (running->stop || clock_now_ms() - running->started_ms < scheduler->config.turn_ms)
        return false;
    LIST_EACH (link, &scheduler->waiting) {
        if (!job_of(link)->stop && has_better_claim(scheduler, job_of(link), running))
            return true;
    }
    return false;
}

/* Stops one job at most, the oldest that should give way. The next check sees what came of it. */
static void make_room(struct scheduler *scheduler)
{
    if (scheduler->running_count < (size_t)scheduler->config.pool.threads)
        return;
    LIST_EACH (link, &scheduler->running) {
        if (should_give_way(scheduler, job_of(link))) {
            job_of(link)->stop = true;
            return;
        }
    }
}

static void *monitor(void *argument)
{
    struct scheduler *scheduler = argument;
    for (bool closed = false; !closed; clock_sleep_ms(CHECK_INTERVAL_MS)) {
        pthread_mutex_lock(&scheduler->lock);
        while (list_is_empty(&scheduler->waiting) && !scheduler->closed)
            pthread_cond_wait(&scheduler->submitted, &scheduler->lock);
        make_room(scheduler);
        closed = scheduler->closed;
        pthread_mutex_unlock(&scheduler->lock);
    }
    return NULL;
}

struct scheduler *scheduler_create(const struct scheduler_config *config)
{
    struct scheduler *scheduler = memory_alloc(sizeof *scheduler);
    scheduler->config = *config;
    scheduler->next.run = run_next;
    pthread_mutex_init(&scheduler->lock, NULL);
    pthread_cond_init(&scheduler->submitted, NULL);
    list_init(&scheduler->waiting);
    list_init(&scheduler->running);
    scheduler->pool = pool_create(&config->pool);
    scheduler->monitor = pool_start_thread("scheduler", monitor, scheduler);
    return scheduler;
}

void scheduler_hurry(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->lock);
    scheduler->hurried = true;
    LIST_EACH (link, &scheduler->waiting)
        job_of(link)->stop = true;
    LIST_EACH (link, &scheduler->running)
        job_of(link)->stop = true;
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_stop(struct scheduler *scheduler)
{
    scheduler_hurry(scheduler);
    pool_stop(scheduler->pool);
}

void scheduler_destroy(struct scheduler *scheduler)
{
    scheduler_stop(scheduler);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->closed = true;
    pthread_cond_signal(&scheduler->submitted);
    pthread_mutex_unlock(&scheduler->lock);
    pthread_join(scheduler->monitor, NULL);

    pool_destroy(scheduler->pool);
    pthread_cond_destroy(&scheduler->submitted);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler);
}

/* Gives a job its owner's place in the line, or the last place. Returns whether it may wait. */
static bool join_line(struct scheduler *scheduler, struct scheduled_job *job)
{
    for (enum owner_level level = 0; level < OWNER_LEVELS; level++) {
        size_t owned = 0;
        job->ticket[level] = ++scheduler->last_ticket;
        LIST_EACH (link, &scheduler->waiting) {
            if (same_owner(job_of(link), job, level)) {
                job->ticket[level] = job_of(link)->ticket[level];
                owned++;
            }
        }
        if (owned >= scheduler->config.max_waiting[level])
            return false;
    }
    return true;
}

bool scheduler_submit(struct scheduler *scheduler, struct scheduled_job *job)
{
    pthread_mutex_lock(&scheduler->lock);
    bool accepted = join_line(scheduler, job) && pool_submit(scheduler->pool, &scheduler->next);
    if (accepted) {
        if (scheduler->hurried)
            job->stop = true;
        list_append(&scheduler->waiting, &job->link);
        pthread_cond_signal(&scheduler->submitted);
    }
    pthread_mutex_unlock(&scheduler->lock);
    return accepted;
}

struct scheduler_counts scheduler_counts(struct scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->lock);
    struct scheduler_counts counts = {pool_backlog(scheduler->pool), scheduler->running_count};
    pthread_mutex_unlock(&scheduler->lock);
    return counts;
}
