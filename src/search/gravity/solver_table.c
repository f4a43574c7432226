#include "search/gravity/solver_table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"

enum {
    HUGE_PAGE = 2 << 20
};

void solver_table_init(struct solver_table *table, int size_mb)
{
    size_t size = (size_t)size_mb << 20;
    char *memory = memory_alloc(size + HUGE_PAGE);
    void *start = memory + -(uintptr_t)memory % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    /* With small pages nearly every probe would also miss the TLB. A refusal costs only speed. */
    (void)madvise(start, size, MADV_HUGEPAGE);
#endif
    *table = (struct solver_table){memory, start, size / sizeof *table->buckets};
}

void solver_table_finish(struct solver_table *table)
{
    free(table->memory);
}

void solver_table_clear(struct solver_table *table)
{
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
}
