#include "service/review_workers.h"

#include <stdlib.h>

#include "base/memory.h"
#include "review/reviewer.h"
#include "store/reviews/reviews.h"

/* After any failure a worker goes idle. Its hold on the review runs out, and the step is redone. */
struct worker {
    struct review_workers *workers;
    atomic_bool busy;
    struct job database_job;
    struct scheduled_job step;
    struct review review;
    int done_before;
};

struct review_workers {
    struct pool *database;
    struct scheduler *analysis;
    atomic_bool stopping;
    atomic_bool called; /* since a worker last began to look at the queue */
    int count;
    struct worker at[];
};

static void take_next(struct job *job, void *db);

static void use_database(struct worker *worker, void (*run)(struct job *job, void *db))
{
    worker->database_job.run = run;
    if (worker->workers->stopping || !pool_submit(worker->workers->database, &worker->database_job))
        worker->busy = false;
}

static void run_step(struct scheduled_job *job, void *searcher)
{
    (void)searcher; /* what it remembers of other searches would change the result */
    struct worker *worker = CONTAINER_OF(job, struct worker, step);
    worker->done_before = worker->review.done;
    if (!worker->workers->stopping)
        reviewer_step(&worker->review);
}

static void save_step(struct job *job, void *db);

static void finish_step(struct scheduled_job *job)
{
    use_database(CONTAINER_OF(job, struct worker, step), save_step);
}

static bool submit_step(struct worker *worker)
{
    worker->step = (struct scheduled_job){.run = run_step, .finish = finish_step};
    if (scheduler_submit(worker->workers->analysis, &worker->step))
        return true;
    worker->busy = false;
    return false;
}

/* A worker that finds a review wakes another, so an empty queue costs only one look. */
static void take_next(struct job *job, void *db)
{
    struct worker *worker = CONTAINER_OF(job, struct worker, database_job);
    struct review_workers *workers = worker->workers;
    workers->called = false;
    bool found;
    if (reviews_take_next(db, &worker->review, &found) != OK)
        found = false;
    if (!found)
        worker->busy = false;
    bool has_begun = found && submit_step(worker);
    if (has_begun || workers->called)
        review_workers_wake(workers);
}

static void save_step(struct job *job, void *db)
{
    struct worker *worker = CONTAINER_OF(job, struct worker, database_job);
    bool saved;
    if (reviews_save_step(db, &worker->review, worker->done_before, &saved) != OK)
        worker->busy = false;
    else if (saved && !review_is_finished(&worker->review))
        submit_step(worker);
    else
        use_database(worker, take_next);
}

void review_workers_wake(struct review_workers *workers)
{
    workers->called = true;
    for (int i = 0; i < workers->count; i++) {
        if (!atomic_exchange(&workers->at[i].busy, true)) {
            use_database(&workers->at[i], take_next);
            return;
        }
    }
}

struct review_workers *review_workers_create(struct pool *database, struct scheduler *analysis,
                                             int count)
{
    struct review_workers *workers =
        memory_alloc(sizeof *workers + (size_t)count * sizeof *workers->at);
    workers->database = database;
    workers->analysis = analysis;
    workers->count = count;
    for (int i = 0; i < count; i++)
        workers->at[i].workers = workers;
    return workers;
}

void review_workers_stop(struct review_workers *workers)
{
    workers->stopping = true;
}

void review_workers_destroy(struct review_workers *workers)
{
    free(workers);
}
