#include "service/sweeper.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "store/games/games.h"
#include "store/games/heartbeat.h"

enum {
    SWEEP_INTERVAL_MS = 100,
    GAMES_IN_A_SWEEP = 512
};

struct sweeper {
    struct db *db;
    struct writer *writer;
    pthread_t thread;
    atomic_bool stopping;
    int64_t down_ms; /* when the clocks were last woken */
};

/* Each game takes its credit when it is next touched. This makes that happen now, for its watchers.
 */
static enum error wake_clocks_after_outage(struct sweeper *sweeper)
{
    struct moment now;
    TRY(heartbeat_read(sweeper->db, &now));
    if (now.down_ms != sweeper->down_ms)
        TRY(games_wake_clocks(sweeper->db, now.down_ms));
    sweeper->down_ms = now.down_ms;
    return OK;
}

static enum error sweep(struct sweeper *sweeper, struct arena *arena)
{
    TRY(wake_clocks_after_outage(sweeper));

    /* Checks must not crowd out people's moves. */
    if (writer_counts(sweeper->writer).backlog > 4 * (size_t)GAMES_IN_A_SWEEP)
        return OK;

    struct game_ids due;
    TRY(games_list_due(sweeper->db, arena, GAMES_IN_A_SWEEP, &due));
    for (size_t i = 0; i < due.count; i++)
        TRY(writer_post(sweeper->writer, due.at[i], 0, ACTION_CHECK));
    return OK;
}

static void *run(void *argument)
{
    struct sweeper *sweeper = argument;
    while (!sweeper->stopping) {
        struct arena arena = {0};
        (void)sweep(sweeper, &arena); /* whatever it misses stays due */
        arena_finish(&arena);
        clock_sleep_ms(SWEEP_INTERVAL_MS);
    }
    return NULL;
}

struct sweeper *sweeper_create(const char *database_url, struct writer *writer)
{
    struct sweeper *sweeper = memory_alloc(sizeof *sweeper);
    sweeper->db = db_create(database_url);
    sweeper->writer = writer;
    sweeper->thread = pool_start_thread("sweeper", run, sweeper);
    return sweeper;
}

void sweeper_destroy(struct sweeper *sweeper)
{
    sweeper->stopping = true;
    pthread_join(sweeper->thread, NULL);
    db_destroy(sweeper->db);
    free(sweeper);
}
