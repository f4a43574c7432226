/* What the server answers. Each resource is one file that ends in a table of its routes. */
#pragma once

#include "api/request/request.h"

struct route {
    const char *method; /* GET stands for HEAD too */
    const char *path;   /* with at most two {segments}, or ending in * for any rest */
    handler *handle;
    enum place place;
    const char *fields; /* of its JSON body, parted by spaces; NULL if the body is not JSON */
    bool needs_token;   /* then a missing token is refused before a bad body */
    enum limit limit;
    int variant; /* tells apart the routes that share a handler */
};

struct resource {
    const struct route *routes;
    size_t count;
};
