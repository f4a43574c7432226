/* Immutable, reference-counted bytes, so that one text can be sent to many sockets. */
#pragma once

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct shared_text {
    atomic_uint holders;
    size_t length;
    char bytes[]; /* and a NUL */
};

/* Its bytes are for the caller to fill in, who holds the first reference. */
static inline struct shared_text *shared_text_allocate(size_t length)
{
    struct shared_text *text = memory_resize(NULL, sizeof *text + length + 1);
    atomic_init(&text->holders, 1);
    text->length = length;
    text->bytes[length] = '\0';
    return text;
}

/* The same, with a copy of `bytes`. */
static inline struct shared_text *shared_text_create(const char *bytes, size_t length)
{
    struct shared_text *text = shared_text_allocate(length);
    memcpy(text->bytes, bytes, length);
    return text;
}

static inline struct shared_text *shared_text_hold(struct shared_text *text)
{
    atomic_fetch_add(&text->holders, 1);
    return text;
}

/* `text` may be NULL. */
static inline void shared_text_release(struct shared_text *text)
{
    if (text && atomic_fetch_sub(&text->holders, 1) == 1)
        free(text);
}
