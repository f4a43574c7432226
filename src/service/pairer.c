#include "service/pairer.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/threads/pool.h"
#include "service/commands/follow_plan.h"
#include "service/resting.h"
#include "store/tournaments/tournaments.h"

enum {
    INTERVAL_MS = 100
};

struct pairer {
    struct db *db;
    struct writer *writer;
    pthread_t thread;
    atomic_bool stopping;
    sem_t done;
    struct resting resting;
};

static void plan_done(struct command *command)
{
    struct pairer *pairer = command->context;
    sem_post(&pairer->done);
}

static enum error follow_next_plan(struct pairer *pairer, struct arena *arena, const char *id)
{
    struct follow_plan_command follow = {
        .command = {.type = &command_follow_plan, .done = plan_done, .context = pairer}};
    TRY(follow_plan_prepare(&follow, pairer->db, arena, id));
    TRY(writer_submit(pairer->writer, &follow.command));
    while (sem_wait(&pairer->done) != 0) {
    }
    return failure_raise(&follow.command.failure);
}

/* If any step fails, the tournament stays due, and is tried again after a rest. */
static void advance(struct pairer *pairer, const char *id)
{
    struct arena arena = {0};
    struct failure failure;
    failure_keep(&failure, follow_next_plan(pairer, &arena, id));
    if (failure.error != OK)
        resting_add(&pairer->resting, id, &failure);
    arena_finish(&arena);
}

static void *run(void *argument)
{
    struct pairer *pairer = argument;
    for (; !pairer->stopping; clock_sleep_ms(INTERVAL_MS)) {
        struct arena arena = {0};
        const char *resting = resting_list(&pairer->resting, &arena);
        struct ids due;
        if (tournaments_list_due(pairer->db, &arena, resting, &due) == OK) {
            for (size_t i = 0; i < due.count && !pairer->stopping; i++)
                advance(pairer, due.at[i]);
        }
        arena_finish(&arena);
    }
    return NULL;
}

struct pairer *pairer_create(const char *database_url, struct writer *writer)
{
    struct pairer *pairer = memory_alloc(sizeof *pairer);
    pairer->db = db_create(database_url);
    pairer->writer = writer;
    sem_init(&pairer->done, 0, 0);
    pairer->thread = pool_start_thread("pairer", run, pairer);
    return pairer;
}

void pairer_destroy(struct pairer *pairer)
{
    pairer->stopping = true;
    pthread_join(pairer->thread, NULL);
    sem_destroy(&pairer->done);
    db_destroy(pairer->db);
    free(pairer);
}
