/* Origins, such as https://noughts.example:8443: the site's own, and those of its callers. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    ORIGIN_SIZE = sizeof "https://" + 255 + sizeof ":65535"
};

/* Reads a URL that has no path, and spells it as a browser would. Fails with ERR_USAGE. */
enum error origin_parse(const char *url, char origin[static ORIGIN_SIZE]);

/* Whether a Host header is a name or an address, perhaps with a port, and nothing else. */
bool origin_host_is_valid(const char *host);

/* Whether an Origin header names this site. `host` and `public_url` may be NULL. */
bool origin_is_own(const char *origin, const char *host, const char *public_url);
