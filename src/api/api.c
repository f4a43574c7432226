#include "api/api.h"

#include <stdlib.h>

#include "api/live/feed.h"
#include "api/live/sockets.h"
#include "api/request/state.h"
#include "api/resources/metrics.h"
#include "api/site/site.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/rate_limit.h"

/* Roomy enough that a class of thirty behind one address never meets them. */
static const struct rate rates[LIMIT_COUNT] = {
    [LIMIT_PLAYERS] = {.burst = 150, .per_second = 0.2},
    [LIMIT_GAMES] = {.burst = 600, .per_second = 2},
    [LIMIT_SIGN_IN] = {.burst = 150, .per_second = 0.2},
    [LIMIT_ANALYSIS] = {.burst = 3000, .per_second = 10},
};

struct api *api_create(struct loop *loop, struct service *service, const struct api_config *config)
{
    struct api *api = memory_alloc(sizeof *api);
    api->config = *config;
    api->loop = loop;
    api->service = service;
    api->site = site_create(config->www_folder);
    api->feed = feed_create(loop, service);
    api->sockets = sockets_create(api);
    api->metrics = metrics_create();
    for (int limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
        api->limits[limit] = rate_limit_create(rates[limit]);
    return api;
}

void api_destroy(struct api *api)
{
    for (int limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
        rate_limit_destroy(api->limits[limit]);
    metrics_destroy(api->metrics);
    sockets_destroy(api->sockets);
    feed_destroy(api->feed);
    site_destroy(api->site);
    free(api);
}

void api_attach(struct api *api, const struct http_server *server)
{
    api->server = server;
}

void api_drain(struct api *api)
{
    api->draining = true;
    service_hurry_searches(api->service);
    sockets_close_all(api->sockets);
    feed_reread_all(api->feed);
}

/* The service's news comes on its own threads, and crosses to the loop's as one of these. */
struct event {
    struct task task;
    struct api *api;
    char game_id[GAME_ID_SIZE];
    int version;
    int64_t player_id;
    struct game game[]; /* one, or none */
};

static struct event *create_event(void *api, void (*deliver)(struct task *), size_t game_count)
{
    struct event *event = memory_alloc(sizeof *event + game_count * sizeof(struct game));
    event->task.run = deliver;
    event->api = api;
    return event;
}

static void deliver_change(struct task *task)
{
    struct event *event = CONTAINER_OF(task, struct event, task);
    feed_publish(event->api->feed, &event->game[0]);
    free(event);
}

static void on_change(void *api, const struct game *game)
{
    struct event *event = create_event(api, deliver_change, 1);
    event->game[0] = *game;
    loop_post(event->api->loop, &event->task);
}

static void deliver_hint(struct task *task)
{
    struct event *event = CONTAINER_OF(task, struct event, task);
    feed_hint(event->api->feed, event->game_id, event->version);
    free(event);
}

static void on_announced(void *api, const struct topic_changes *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->at[i].topic.kind != TOPIC_GAME)
            continue;
        struct event *event = create_event(api, deliver_hint, 0);
        text_copy(event->game_id, sizeof event->game_id, changes->at[i].topic.id);
        event->version = changes->at[i].version;
        loop_post(event->api->loop, &event->task);
    }
}

static void deliver_sign_out(struct task *task)
{
    struct event *event = CONTAINER_OF(task, struct event, task);
    sockets_recheck(event->api->sockets, event->player_id);
    free(event);
}

static void on_sign_out(void *api, int64_t player_id)
{
    struct event *event = create_event(api, deliver_sign_out, 0);
    event->player_id = player_id;
    loop_post(event->api->loop, &event->task);
}

static void deliver_lost_track(struct task *task)
{
    struct event *event = CONTAINER_OF(task, struct event, task);
    feed_catch_up(event->api->feed);
    sockets_recheck(event->api->sockets, EVERY_PLAYER);
    free(event);
}

static void on_lost_track(void *api)
{
    struct event *event = create_event(api, deliver_lost_track, 0);
    loop_post(event->api->loop, &event->task);
}

struct service_events api_events(struct api *api)
{
    return (struct service_events){
        .changed = on_change,
        .announced = on_announced,
        .signed_out = on_sign_out,
        .lost_track = on_lost_track,
        .context = api,
    };
}
