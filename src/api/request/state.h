/* For this folder: what the api is made of. Other threads may use only what never changes. */
#pragma once

#include <stdatomic.h>

#include "api/api.h"

/* What each address may do only so often. */
enum limit {
    LIMIT_NONE,
    LIMIT_PLAYERS,
    LIMIT_GAMES,
    LIMIT_SIGN_IN,
    LIMIT_ANALYSIS,
    LIMIT_EXPORTS,
    LIMIT_COUNT
};

struct api {
    struct api_config config;
    struct loop *loop;
    struct service *service;
    const struct http_server *server;
    struct site *site;
    atomic_bool draining;

    struct feed *feed;
    struct online *online;
    struct presence *presence;
    struct sockets *sockets;
    struct exports *exports;
    struct metrics *metrics;
    struct rate_limit *limits[LIMIT_COUNT];
    size_t long_polls;
};
