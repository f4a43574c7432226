/* What the api is made of, for src/api/. Other threads may use only what never changes. */
#pragma once

#include <stdatomic.h>

#include "api/request/site_settings.h"
#include "base/names/name_policy.h"
#include "net/http.h"
#include "service/service.h"

/* Its texts are borrowed, and any may be NULL. */
struct api_config {
    const char *public_url; /* an origin, as origin_parse gives it */
    const char *metrics_token;
    const char *www_folder; /* to serve in place of the embedded client */
    const char *invitation; /* the code of a closed site */
    struct site_settings site;
    struct name_policy names;
    int default_wait_s;     /* of a long poll */
    const char *push_hosts; /* as in push/push_hosts.h, or NULL for no Web Push */
    bool no_rate_limit;
    bool listens_everywhere; /* on all of this machine's addresses */
    int site_number;         /* from migrate_site_number */
};

/* What each address may do only so often. */
enum limit {
    LIMIT_NONE,
    LIMIT_PLAYERS,
    LIMIT_GAMES,
    LIMIT_SIGN_IN,
    LIMIT_ANALYSIS,
    LIMIT_EXPORTS,
    LIMIT_CODES,
    LIMIT_PUZZLES,
    LIMIT_COUNT
};

struct api {
    struct api_config config;
    struct arena arena; /* for the names that the site reserves */
    struct loop *loop;
    struct service *service;
    const struct http_server *server;
    struct site *site;
    struct stock *stock;
    atomic_bool draining;

    struct feed *feed;
    struct online *online;
    struct presence *presence;
    struct sockets *sockets;
    struct exports *exports;
    struct metrics *metrics;
    struct rate_limit *limits[LIMIT_COUNT];
    struct list reply_leaders; /* for shared_replies.c */
    size_t long_polls;
};
