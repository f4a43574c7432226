/* Memory that is released all at once, such as a request's. A zeroed arena is ready to use. */
#pragma once

#include <stddef.h>

#include "base/macros.h"

struct arena {
    struct arena_block *blocks;
};

/* Returns zeroed memory, aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Releases everything, and leaves the arena ready to use again. */
void arena_finish(struct arena *arena);
