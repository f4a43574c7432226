/* The names and values of a query or of cookies. A zeroed set is empty, and an arena holds it. */
#pragma once

#include "base/arena.h"
#include "net/http.h"

struct fields {
    struct field *first;
    struct field *last;
};

/* Returns false if a name or a value fails http_decode. `value` may be NULL. */
bool fields_add_encoded(struct fields *fields, struct arena *arena, const char *name,
                        const char *value);

/* Reads a Cookie header. However odd another site's cookie is, it cannot hide the rest. */
void fields_add_cookies(struct fields *fields, struct arena *arena, const char *header);

/* A name that stands twice, or NULL. */
const char *fields_repeated(const struct fields *fields);

/* The first value of that name, or NULL. */
const char *fields_find(const struct fields *fields, const char *name);
