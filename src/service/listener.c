#include "service/listener.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads/pool.h"

enum {
    WAIT_MS = 100,
    CHECK_INTERVAL_MS = 3 * SECOND_MS, /* a connection that hangs looks like a quiet one */
};

struct listener {
    struct db *db;
    struct notice_handlers handlers;
    void (*resumed)(void *context);
    pthread_t thread;
    atomic_bool stopping;
};

static enum error listen_until_failure(struct listener *listener)
{
    TRY(notices_listen(listener->db));
    listener->resumed(listener->handlers.context);

    int64_t check_at_ms = clock_now_ms() + CHECK_INTERVAL_MS;
    while (!listener->stopping) {
        TRY(notices_wait(listener->db, WAIT_MS, &listener->handlers));
        if (clock_now_ms() >= check_at_ms) {
            TRY(notices_check(listener->db));
            check_at_ms = clock_now_ms() + CHECK_INTERVAL_MS;
        }
    }
    return OK;
}

static void *run(void *argument)
{
    struct listener *listener = argument;
    while (!listener->stopping) {
        if (listen_until_failure(listener) != OK)
            clock_sleep_ms(WAIT_MS);
    }
    return NULL;
}

struct listener *listener_create(const char *database_url, const struct notice_handlers *handlers,
                                 void (*resumed)(void *context))
{
    struct listener *listener = memory_alloc(sizeof *listener);
    listener->db = db_create(database_url);
    listener->handlers = *handlers;
    listener->resumed = resumed;
    listener->thread = pool_start_thread("listener", run, listener);
    return listener;
}

void listener_destroy(struct listener *listener)
{
    listener->stopping = true;
    pthread_join(listener->thread, NULL);
    db_destroy(listener->db);
    free(listener);
}
