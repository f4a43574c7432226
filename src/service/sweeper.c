#include "service/sweeper.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/threads/pool.h"
#include "service/commands/act.h"
#include "service/resting.h"
#include "store/games/games.h"
#include "store/games/heartbeat.h"

enum {
    SWEEP_INTERVAL_MS = 100,
    CHECKS_AT_ONCE = 128, /* half a batch, so that checks never crowd out people's moves */
    OUTAGE_OVER_MS = 2 * HEARTBEAT_INTERVAL_MS,
};

/* What can fall due, and the command that looks at one of them. */
static const struct target {
    enum error (*list_due)(struct db *db, struct arena *arena, const char *except, int limit,
                           struct ids *ids);
    const struct command_type *check;
} targets[] = {
    {games_list_due, &command_check_game},
};

struct sweeper {
    struct db *db;
    struct writer *writer;
    pthread_t thread;
    atomic_bool stopping;

    /* The latest outage. */
    int64_t down_ms;
    int64_t credit_from_ms; /* when to begin on the games, unless the outage has gone on */
    int64_t below_serial;   /* the games that are left, or 0 for none */

    struct command checks[CHECKS_AT_ONCE];
    sem_t checks_done;
    struct resting resting;
};

static void check_done(struct command *check)
{
    struct sweeper *sweeper = check->context;
    sem_post(&sweeper->checks_done);
}

/* It waits for the checks, so that none is ever sent twice. Returns how many succeeded. */
static size_t run_checks(struct sweeper *sweeper, const struct command_type *type,
                         const struct ids *due)
{
    size_t sent = 0;
    for (; sent < due->count; sent++) {
        struct command *check = &sweeper->checks[sent];
        *check = (struct command){.type = type, .done = check_done, .context = sweeper};
        text_copy(check->subject, sizeof check->subject, due->at[sent]);
        if (writer_submit(sweeper->writer, check) != OK)
            break;
    }
    for (size_t waited = 0; waited < sent;)
        waited += sem_wait(&sweeper->checks_done) == 0;

    size_t succeeded = 0;
    for (size_t i = 0; i < sent; i++) {
        if (sweeper->checks[i].failure.error == OK)
            succeeded++;
        else
            resting_add(&sweeper->resting, due->at[i], &sweeper->checks[i].failure);
    }
    return succeeded;
}

/* Returns whether more may be due already. Whatever it misses stays due. */
static bool sweep(struct sweeper *sweeper, const struct target *target)
{
    struct arena arena = {0};
    const char *resting = resting_list(&sweeper->resting, &arena);

    struct ids due;
    bool has_more = false;
    if (target->list_due(sweeper->db, &arena, resting, CHECKS_AT_ONCE, &due) == OK)
        has_more = run_checks(sweeper, target->check, &due) > 0 && due.count == CHECKS_AT_ONCE;
    arena_finish(&arena);
    return has_more;
}

/*
 * A game takes its credit for an outage whenever it is next touched. This touches a few at a time,
 * the newest first, so that their watchers are told. No result depends on it.
 */
static enum error credit_some_games(struct sweeper *sweeper)
{
    struct moment now;
    TRY(heartbeat_read(sweeper->db, &now));
    if (now.down_ms != sweeper->down_ms) {
        sweeper->down_ms = now.down_ms;
        sweeper->credit_from_ms = clock_now_ms() + OUTAGE_OVER_MS;
        sweeper->below_serial = INT64_MAX;
    }
    if (sweeper->below_serial == 0 || clock_now_ms() < sweeper->credit_from_ms)
        return OK;

    struct arena arena = {0};
    struct ids owed;
    enum error error = heartbeat_list_uncredited(sweeper->db, &arena, now.down_ms,
                                                 &sweeper->below_serial, CHECKS_AT_ONCE, &owed);
    if (error == OK)
        run_checks(sweeper, &command_check_game, &owed);
    arena_finish(&arena);
    return error;
}

static void *run(void *argument)
{
    struct sweeper *sweeper = argument;
    while (!sweeper->stopping) {
        bool has_more = false;
        for (size_t i = 0; i < COUNT_OF(targets); i++)
            has_more = sweep(sweeper, &targets[i]) || has_more;
        if (!has_more)
            (void)credit_some_games(sweeper); /* it goes on from the same place next time */
        if (!has_more)
            clock_sleep_ms(SWEEP_INTERVAL_MS);
    }
    return NULL;
}

struct sweeper *sweeper_create(const char *database_url, struct writer *writer)
{
    struct sweeper *sweeper = memory_alloc(sizeof *sweeper);
    sweeper->db = db_create(database_url);
    sweeper->writer = writer;
    sem_init(&sweeper->checks_done, 0, 0);
    sweeper->thread = pool_start_thread("sweeper", run, sweeper);
    return sweeper;
}

void sweeper_destroy(struct sweeper *sweeper)
{
    sweeper->stopping = true;
    pthread_join(sweeper->thread, NULL);
    sem_destroy(&sweeper->checks_done);
    db_destroy(sweeper->db);
    free(sweeper);
}
