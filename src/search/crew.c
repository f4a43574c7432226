#include "search/crew.h"

#include <assert.h>

#include "base/threads/pool.h"

static void *run_member(void *argument)
{
    struct crew_member *member = argument;
    struct crew *crew = member->crew;
    member->nodes = crew->work(crew->context, (int)(member - crew->members),
                               &(struct search_limits){.stop = &crew->stop});
    return NULL;
}

void crew_start(struct crew *crew, const struct search_limits *limits, crew_work *work,
                void *context)
{
    assert(limits->threads <= SEARCH_MAX_THREADS);
    *crew = (struct crew){.work = work, .context = context, .size = MAX(limits->threads - 1, 0)};
    for (int i = 0; i < crew->size; i++) {
        crew->members[i].crew = crew;
        crew->members[i].thread = pool_start_thread("search", run_member, &crew->members[i]);
    }
}

uint64_t crew_finish(struct crew *crew)
{
    atomic_store(&crew->stop, true);
    uint64_t nodes = 0;
    for (int i = 0; i < crew->size; i++) {
        pthread_join(crew->members[i].thread, NULL);
        nodes += crew->members[i].nodes;
    }
    return nodes;
}
