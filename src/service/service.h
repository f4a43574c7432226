/* Every thread behind the API: the writer, bots, sweeper, listener, chores and workers. */
#pragma once

#include "base/threads/scheduler.h"
#include "service/writer.h"

/* Slow work of one kind never delays another, since each has a pool of its own. */
enum lane {
    LANE_DATABASE,  /* a job's tool is a `struct db` */
    LANE_PASSWORDS, /* the same */
    LANE_PUZZLES,   /* a job has no tool */
    LANE_COUNT,
};

/* What has been committed, from the service's threads. None of these may wait. */
struct service_events {
    /* A game that this server changed, so that it need not be read again. */
    void (*changed)(void *context, const struct game *game);
    /* Topics that any server changed. For this server's, it follows the calls to `changed`. */
    void (*announced)(void *context, const struct topic_changes *changes);
    void (*signed_out)(void *context, int64_t player_id);

    /* Any of the above may have happened unannounced. */
    void (*lost_track)(void *context);
    void *context;
};

struct service_counts {
    struct writer_counts writer;
    struct scheduler_counts bots;
    struct scheduler_counts analysis;
    size_t backlogs[LANE_COUNT];
};

struct service_config {
    int search_threads;     /* for bots, and as many for analysis; 0 suits it to the machine */
    int forget_guests_days; /* 0 for never */
    bool limits_newcomers;  /* rations the rated wins over newcomers */
    const char *push_hosts; /* borrowed; NULL for no Web Push */
};

struct service *service_create(const char *database_url, const struct service_config *config);
enum error service_start(struct service *service, const struct service_events *events);

/* Finishes what was submitted. From then on it refuses all work, and has no events. */
void service_stop(struct service *service);
void service_destroy(struct service *service);

struct writer *service_writer(const struct service *service);

/* Whether moves can be stored. It never waits. */
bool service_is_ready(const struct service *service);

/* From any thread. Fails with ERR_UNAVAILABLE, and never runs the job, when the lane is full. */
enum error service_submit(struct service *service, enum lane lane, struct job *job);

/* The same for the analysis threads, which callers share. The job's tool is a `struct searcher`. */
enum error service_submit_search(struct service *service, struct scheduled_job *job);

/* Says that a review has joined the queue. From any thread; it never waits. */
void service_wake_reviews(struct service *service);

/* Cuts every analysis short, now and from now on. */
void service_hurry_searches(struct service *service);

struct service_counts service_counts(const struct service *service);

/* The most that one service holds at once: one for each thread that uses the database. */
int service_database_connections(void);
