/* Runs a request's steps, each on the thread that it asks for, and then logs and sends its reply.
 */
#pragma once

#include "api/request/request.h"

/* It frees itself once it is answered. */
struct request *runner_create_request(struct api *api, struct http_exchange *exchange);

/* On the loop: fails the request with `error`, or else goes on with it until it is answered. */
void runner_resume(struct request *request, enum error error);

/* Has `call` run on the loop once the request has its reply or its failure, before that is sent. */
void runner_on_finish(struct request *request, void (*call)(void *context), void *context);
