/* One thread's connection to a site's API. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

#include "base/error.h"

enum {
    API_CLIENT_WAIT_S = 20 /* for a long poll's `wait` */
};

struct api_client;

/*
 * Call curl_global_init first. A GET ends early once `stop_fd` is readable. Any other request is
 * seen through, so that the caller knows what it must undo before it stops.
 */
struct api_client *api_client_create(const char *site, const char *token, int stop_fd);
void api_client_destroy(struct api_client *client);

/*
 * Sends one request to a path under /api. `body` may be NULL, and so may `reply`, which is
 * otherwise the caller's to delete. It fails with
 * - ERR_UNAVAILABLE if the site is away or busy, and the request may or may not have taken effect;
 * - ERR_UNAUTHORIZED or ERR_NOT_FOUND, as the site said;
 * - ERR_NOT_ALLOWED for any other refusal.
 */
enum error api_client_call(struct api_client *client, const char *method, const char *body,
                           cJSON **reply, const char *path_format, ...) PRINTF_LIKE(5, 6);

/* Pauses after a failure, for longer after each in a row. Returns false if the program is to stop.
 */
bool api_client_pause(struct api_client *client);

/* For reading replies. Each takes a NULL object too, and gives NULL, "" or 0 for what is missing.
 */
const cJSON *field_of(const cJSON *object, const char *name);
const char *field_text(const cJSON *object, const char *name);
int field_number(const cJSON *object, const char *name);
