/* The site and its API, as the HTTP server's handler. It belongs to the loop's thread. */
#pragma once

#include "api/request/state.h"
#include "net/http.h"
#include "service/service.h"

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
