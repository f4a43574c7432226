#include "service/service.h"

#include <sched.h>
#include <stdlib.h>

#include "base/memory.h"
#include "service/bots.h"
#include "service/chores.h"
#include "service/listener.h"
#include "service/notifier.h"
#include "service/pairer.h"
#include "service/pools.h"
#include "service/review_workers.h"
#include "service/sweeper.h"

enum {
    DATABASE_THREADS = 4,
    DATABASE_QUEUE = 8192,
    PASSWORD_THREADS = 2,
    OTHER_DATABASE_THREADS = 6, /* writer, sweeper, listener, chores, pairer and notifier */
    PASSWORD_QUEUE = 64,
    PASSWORD_NICENESS = 5,
    PUZZLE_QUEUE = 256,
    PUZZLE_NICENESS = 5,
    MAX_SEARCH_THREADS = 4, /* unless the operator asks for more */
    ANALYSIS_TURN_MS = 250,
};

struct service {
    char *database_url;
    struct service_config config;
    struct service_events events;
    struct writer *writer;
    struct bots *bots;
    struct notifier *notifier; /* NULL if Web Push is off */
    struct pool *lanes[LANE_COUNT];
    struct scheduler *analysis;
    struct review_workers *reviews;
    struct sweeper *sweeper; /* this and the rest are NULL unless it runs */
    struct pairer *pairer;
    struct chores *chores;
    struct listener *listener;
};

static void on_committed(void *context, const struct game *game, bool changed)
{
    struct service *service = context;
    if (changed)
        service->events.changed(service->events.context, game);
    if (changed && service->notifier)
        notifier_consider(service->notifier, game);
    bots_consider(service->bots, game);
}

static void on_lost_track(void *context)
{
    struct service *service = context;
    service->events.lost_track(service->events.context);
}

static void on_announced(void *context, const struct topic_changes *changes)
{
    struct service *service = context;
    service->events.announced(service->events.context, changes);
}

static void on_notice_of_change(void *context, uint64_t sender, const struct topic_changes *changes)
{
    struct service *service = context;
    if (!writer_sent(service->writer, sender))
        on_announced(service, changes);
}

static void on_notice_of_sign_out(void *context, int64_t player_id)
{
    struct service *service = context;
    service->events.signed_out(service->events.context, player_id);
}

static int default_search_threads(void)
{
    cpu_set_t cpus;
    int usable = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return MAX(1, MIN(usable / 2, MAX_SEARCH_THREADS));
}

static struct scheduler *create_analysis(int threads)
{
    return pools_create_search("analysis", threads,
                               (struct search_shares){.in_all = 64 * (size_t)threads,
                                                      .of_a_group = 32 * (size_t)threads,
                                                      .of_a_member = 8 * (size_t)threads,
                                                      .turn_ms = ANALYSIS_TURN_MS});
}

int service_database_connections(void)
{
    return DATABASE_THREADS + PASSWORD_THREADS + OTHER_DATABASE_THREADS;
}

struct service *service_create(const char *database_url, const struct service_config *config)
{
    int search_threads = config->search_threads ? config->search_threads : default_search_threads();
    struct service *service = memory_alloc(sizeof *service);
    service->config = *config;
    char *url = service->database_url = memory_copy_text(database_url);
    service->writer = writer_create(url, config->limits_newcomers);
    service->bots = bots_create(service->writer, search_threads);
    if (config->push_hosts)
        service->notifier = notifier_create(url, config->push_hosts);
    service->lanes[LANE_DATABASE] =
        pools_create_database("worker", DATABASE_THREADS, DATABASE_QUEUE, 0, url);
    service->lanes[LANE_PASSWORDS] =
        pools_create_database("password", PASSWORD_THREADS, PASSWORD_QUEUE, PASSWORD_NICENESS, url);
    service->lanes[LANE_PUZZLES] = pool_create(&(struct pool_config){
        .name = "puzzle",
        .threads = search_threads,
        .queue_capacity = PUZZLE_QUEUE,
        .niceness = PUZZLE_NICENESS,
    });
    service->analysis = create_analysis(search_threads);
    service->reviews =
        review_workers_create(service->lanes[LANE_DATABASE], service->analysis, search_threads);
    return service;
}

enum error service_start(struct service *service, const struct service_events *events)
{
    service->events = *events;
    TRY(writer_start(service->writer,
                     &(struct writer_events){on_committed, on_announced, on_lost_track, service}));

    struct notice_handlers handlers = {on_notice_of_change, on_notice_of_sign_out, service};
    service->listener = listener_create(service->database_url, &handlers, on_lost_track);
    service->sweeper = sweeper_create(service->database_url, service->writer);
    service->pairer = pairer_create(service->database_url, service->writer);
    service->chores =
        chores_create(service->database_url, service->reviews, service->config.forget_guests_days);
    return OK;
}

void service_stop(struct service *service)
{
    if (service->sweeper) {
        chores_destroy(service->chores);
        pairer_destroy(service->pairer);
        sweeper_destroy(service->sweeper);
        listener_destroy(service->listener);
        service->sweeper = NULL;
        service->pairer = NULL;
        service->chores = NULL;
        service->listener = NULL;
    }
    review_workers_stop(service->reviews);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        pool_stop(service->lanes[lane]);
    scheduler_stop(service->analysis);
    bots_stop(service->bots);
    writer_stop(service->writer);
}

void service_destroy(struct service *service)
{
    service_stop(service);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        pool_destroy(service->lanes[lane]);
    scheduler_destroy(service->analysis);
    review_workers_destroy(service->reviews);
    if (service->notifier)
        notifier_destroy(service->notifier);
    bots_destroy(service->bots);
    writer_destroy(service->writer);
    free(service->database_url);
    free(service);
}

struct writer *service_writer(const struct service *service)
{
    return service->writer;
}

bool service_is_ready(const struct service *service)
{
    return writer_is_ready(service->writer);
}

static enum error too_much_work(void)
{
    return FAIL(ERR_UNAVAILABLE, "The server has too much of this work; try again in a moment.");
}

enum error service_submit(struct service *service, enum lane lane, struct job *job)
{
    return pool_submit(service->lanes[lane], job) ? OK : too_much_work();
}

enum error service_submit_search(struct service *service, struct scheduled_job *job)
{
    return scheduler_submit(service->analysis, job) ? OK : too_much_work();
}

void service_wake_reviews(struct service *service)
{
    review_workers_wake(service->reviews);
}

void service_hurry_searches(struct service *service)
{
    scheduler_hurry(service->analysis);
}

struct service_counts service_counts(const struct service *service)
{
    struct service_counts counts = {.writer = writer_counts(service->writer),
                                    .bots = bots_counts(service->bots),
                                    .analysis = scheduler_counts(service->analysis)};
    for (int lane = 0; lane < LANE_COUNT; lane++)
        counts.backlogs[lane] = pool_backlog(service->lanes[lane]);
    return counts;
}
