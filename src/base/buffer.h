/* Bytes that grow, always followed by a NUL. A zeroed buffer is empty and ready to use. */
#pragma once

#include <stddef.h>

#include "base/macros.h"

struct buffer {
    char *data; /* NULL until something is added */
    size_t length;
    size_t capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char character);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Grows it by `length` bytes for the caller to fill in, and returns where they start. */
char *buffer_extend(struct buffer *buffer, size_t length);

/* The contents, and "" for an empty buffer. */
const char *buffer_text(const struct buffer *buffer);

/* Keeps the first `length` bytes. */
void buffer_truncate(struct buffer *buffer, size_t length);

/* Releases the memory, and leaves the buffer empty. */
void buffer_finish(struct buffer *buffer);
