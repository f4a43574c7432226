#include "api/api.h"

#include <stdlib.h>

#include "api/live/feed.h"
#include "api/live/relay.h"
#include "api/live/sockets.h"
#include "api/presence/online.h"
#include "api/presence/presence.h"
#include "api/request/exports.h"
#include "api/request/metrics.h"
#include "api/request/state.h"
#include "api/site/site.h"
#include "base/memory.h"
#include "net/address/rate_limit.h"
#include "puzzle/stock.h"

/* Roomy enough that a class of thirty behind one address never meets them. */
static const struct rate rates[LIMIT_COUNT] = {
    [LIMIT_PLAYERS] = {.burst = 150, .per_second = 0.2},
    [LIMIT_GAMES] = {.burst = 600, .per_second = 2},
    [LIMIT_SIGN_IN] = {.burst = 150, .per_second = 0.2},
    [LIMIT_ANALYSIS] = {.burst = 3000, .per_second = 10},
    [LIMIT_EXPORTS] = {.burst = 40, .per_second = 0.2},
    [LIMIT_CODES] = {.burst = 600, .per_second = 1},
    [LIMIT_PUZZLES] = {.burst = 3000, .per_second = 30},
};

/* A broken catalogue stops the pages, but must not stop the API. */
static void reserve_names(struct api *api)
{
    struct languages languages;
    if (site_languages(api->site, &api->arena, &languages) == OK)
        languages_reserve_names(&languages, &api->arena, &api->config.names);
}

struct api *api_create(struct loop *loop, struct service *service, const struct api_config *config)
{
    struct api *api = memory_alloc(sizeof *api);
    api->config = *config;
    api->loop = loop;
    api->service = service;
    api->site = site_create(config->www_folder, config->site);
    reserve_names(api);
    api->stock = stock_create();
    api->feed = feed_create(loop, service);
    api->online = online_create(loop, service);
    api->presence = presence_create(loop, service);
    api->sockets = sockets_create(api);
    api->exports = exports_create(loop, service);
    api->metrics = metrics_create();
    list_init(&api->reply_leaders);
    for (int limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
        api->limits[limit] = rate_limit_create(rates[limit]);
    return api;
}

void api_destroy(struct api *api)
{
    for (int limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
        rate_limit_destroy(api->limits[limit]);
    metrics_destroy(api->metrics);
    exports_destroy(api->exports);
    sockets_destroy(api->sockets);
    presence_destroy(api->presence);
    online_destroy(api->online);
    feed_destroy(api->feed);
    stock_destroy(api->stock);
    site_destroy(api->site);
    arena_finish(&api->arena);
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
    presence_stop(api->presence);
    sockets_close_all(api->sockets);
    feed_reread_all(api->feed);
}

struct service_events api_events(struct api *api)
{
    return relay_events(api);
}
