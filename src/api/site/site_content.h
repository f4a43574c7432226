/* A file as HTTP sends it: its type, its tag, and a compressed form for clients that take one. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "net/http.h"

struct site_content {
    const char *type;
    const char *etag;
    const void *plain;
    size_t plain_length;
    const void *gzip; /* NULL where it would not be smaller */
    size_t gzip_length;
    const char *language; /* a tag, or NULL */
    bool is_negotiated;   /* another visitor may get another language at the same address */
};

/* The media type for a file's name. */
const char *site_content_type(const char *name);

const char *site_content_tag(struct arena *arena, uint64_t hash);

bool site_content_takes_gzip(const struct http_exchange *exchange);

/* The name gives the type. It borrows the bytes, and keeps the rest in the arena. */
struct site_content site_content_make(struct arena *arena, const char *name, const void *bytes,
                                      size_t length);

/* Fills in a 200, or a 304 if the client has this content already. */
void site_content_reply(const struct site_content *content, const struct http_exchange *exchange,
                        const char *cache_control, struct http_reply *reply);
