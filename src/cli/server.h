/* A running site: the service, the API and the HTTP server, wired together and stopped in order. */
#pragma once

#include "api/api.h"
#include "cli/database.h"

struct server;

struct server_config {
    struct http_config http; /* without its handler */
    struct api_config api;
    struct service_config service;
};

/* Listens. Call it on the main thread, before any other thread has started. */
enum error server_create(const struct server_config *config, struct database *database,
                         struct server **created);
int server_port(const struct server *server);

/* Serves until SIGINT or SIGTERM, and then until the requests in progress are answered. */
void server_run(struct server *server);

void server_destroy(struct server *server);
