#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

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

/* A table that is read at random misses the processor's cache of small pages at every look. */
void *memory_alloc_huge(size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    size_t rounded = (size + huge_page - 1) / huge_page * huge_page;
    void *memory = checked(aligned_alloc(huge_page, rounded));
    (void)madvise(memory, rounded, MADV_HUGEPAGE); /* it works without them, too */
    return memset(memory, 0, rounded);
}

void *memory_resize(void *memory, size_t size)
{
    return checked(realloc(memory, size ? size : 1));
}

char *memory_copy_text(const char *text)
{
    return checked(strdup(text));
}
