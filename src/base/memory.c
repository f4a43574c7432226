#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("noughts: out of memory.\n", stderr);
        abort();
    }
    return memory;
}

void *memory_alloc(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

void *memory_alloc_aligned(size_t size)
{
    size_t rounded = (size / 64 + 1) * 64;
    return memset(checked(aligned_alloc(64, rounded)), 0, rounded);
}

void *memory_resize(void *memory, size_t size)
{
    return checked(realloc(memory, size ? size : 1));
}

char *memory_copy_text(const char *text)
{
    return checked(strdup(text));
}
