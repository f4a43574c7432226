/*
 * Where the server may send a push message. A visitor chooses the address, so without this check
 * anybody could have the server post to machines inside its own network.
 *
 * A list of hosts is separated by commas. "push.example" allows HTTPS to that host's usual port,
 * "*.example" to any name under that one, and "http://127.0.0.1:9000" just that origin.
 */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* The push services of Chrome, Firefox, Safari and Edge. */
#define PUSH_USUAL_HOSTS                                                                           \
    "fcm.googleapis.com,*.push.services.mozilla.com,*.push.apple.com,*.notify.windows.com"

enum {
    PUSH_ENDPOINT_SIZE = 2048
};

/* The list that a setting stands for: "usual" for those above, "none" for NULL, or else itself. */
const char *push_hosts_named(const char *setting);

/* Fails with ERR_USAGE if an entry has none of those forms. */
enum error push_hosts_validate(const char *hosts);

/* Fails with ERR_BAD_REQUEST unless the endpoint is a plain URL at one of the hosts. */
enum error push_hosts_check(const char *hosts, const char *endpoint);

/* The length of the scheme, host and port at the start of an endpoint that passed the check. */
size_t push_origin_length(const char *endpoint);
