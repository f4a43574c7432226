/* The table of everything that the server answers. */
#pragma once

#include "api/request.h"

struct route {
    const char *method; /* GET stands for HEAD too */
    const char *path;   /* with at most one {segment}, or ending in * for any rest */
    handler *handle;
    enum place place;
    const char *fields; /* of its JSON body, parted by spaces; NULL if the body is not JSON */
    bool needs_token;   /* then a missing token is refused before a bad body */
    enum limit limit;
};

extern const struct route routes[];
extern const size_t route_count;
