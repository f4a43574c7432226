/* What the server answers. Each resource is one file that ends in a table of its routes. */
#pragma once

#include "api/request/request.h"

struct route {
    const char *method; /* GET stands for HEAD too */
    const char *path;   /* with at most two {segments}, or ending in * for any rest */
    handler *handle;
    const char *fields; /* of its JSON body, separated by spaces; NULL if the body is not JSON */
    enum place place;
    enum limit limit;
    int variant;      /* tells apart the routes that share a handler */
    bool needs_token; /* then a missing token is refused before a bad body */
    bool is_public;   /* even on a closed site */
};

struct resource {
    const struct route *routes;
    size_t count;
};
