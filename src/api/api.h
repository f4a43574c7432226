/* The site and its API, as the HTTP server's handler. It belongs to the loop's thread. */
#pragma once

#include "base/name_policy.h"
#include "net/http.h"
#include "service/service.h"

/* Its texts are borrowed, and any may be NULL. */
struct api_config {
    const char *public_url; /* an origin, as origin_parse gives it */
    const char *metrics_token;
    const char *www_folder; /* to serve in place of the embedded client */
    struct name_policy names;
    bool no_rate_limit;
    bool listens_everywhere; /* on all of this machine's addresses */
    int site_number;         /* from migrate_site_number */
};

struct api *api_create(struct loop *loop, struct service *service, const struct api_config *config);

/* First stop the service, destroy the HTTP server, and let the loop run its tasks. */
void api_destroy(struct api *api);

/* For service_start. */
struct service_events api_events(struct api *api);

/* For http_config, with the api as its context. */
void api_handle(void *context, struct http_exchange *exchange);

/* Names the server whose connections /metrics counts. */
void api_attach(struct api *api, const struct http_server *server);

/* Answers the long polls, closes the sockets, and cuts analyses short, from now on. */
void api_drain(struct api *api);
