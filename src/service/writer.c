#include "service/writer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads/pool.h"
#include "base/threads/queue.h"
#include "service/commands/act.h"
#include "service/pulse.h"
#include "service/unit/batch.h"
#include "service/unit/cache.h"
#include "service/unit/held_games.h"

enum {
    QUEUE_CAPACITY = 8192,
    PATIENCE_MS = 2 * SECOND_MS,          /* a command that has waited longer is refused */
    MAX_BLOCKED = BATCH_MAX_COMMANDS / 2, /* so that a locked game cannot fill every batch */
    RETRY_MS = 10,
};

struct writer {
    struct queue *queue;
    struct writer_events events;
    pthread_t thread;
    bool running;
    bool limits_newcomers;
    _Atomic uint64_t sender;
    _Atomic uint64_t batches;
    _Atomic uint64_t commands;
    struct pulse pulse;

    /* The thread's own. */
    struct db *db;
    struct cache *cache;
    int64_t oldest_ms;   /* when the oldest move that may be waiting arrived */
    struct list blocked; /* oldest first; they lead the next batch, which keeps their order */
    size_t blocked_count;
    struct list early; /* waiting for their not_before_ms */
};

struct batch {
    struct command *commands[BATCH_MAX_COMMANDS];
    size_t count;
};

static void note_refusal(struct writer *writer, const struct command *command, enum error error)
{
    if (error == ERR_UNAVAILABLE && act_is_move(command))
        pulse_note_refused_move(&writer->pulse);
}

static void refuse(struct writer *writer, struct command *command, enum error error)
{
    note_refusal(writer, command, error);
    failure_keep(&command->failure, error);
    command->done(command);
}

static enum error too_busy(void)
{
    return FAIL(ERR_UNAVAILABLE, "The change could not be stored in time; try again in a moment.");
}

static void settle(struct writer *writer, struct command *command)
{
    if (!command->blocked) {
        command->done(command);
    } else if (command->type->never_waits || writer->blocked_count == MAX_BLOCKED) {
        refuse(writer, command, too_busy());
    } else {
        list_append(&writer->blocked, &command->link);
        writer->blocked_count++;
    }
}

static void publish(struct writer *writer, struct unit *unit)
{
    unit_visit_games(unit, writer->events.committed, writer->events.context);
    if (unit->announced.count > 0)
        writer->events.announced(writer->events.context, &unit->announced);
    LIST_EACH (link, &unit->follow_ups)
        (void)writer_post(writer, CONTAINER_OF(link, struct command, link));
}

/* Settles the commands if their transaction commits, and leaves them alone if it does not. */
static enum error try_commands(struct writer *writer, struct command *const *commands, size_t count)
{
    struct unit unit;
    unit_init(&unit, writer->db);
    unit.cache = writer->cache;
    unit.oldest_ms = writer->oldest_ms;
    unit.limits_newcomers = writer->limits_newcomers;
    enum error error = batch_run(&unit, writer->sender, commands, count);
    if (error == OK) {
        writer->batches++;
        writer->commands += count;
        publish(writer, &unit);
        for (size_t i = 0; i < count; i++)
            settle(writer, commands[i]);
        unit_cache_games(&unit);
    } else if (db_is_connected(writer->db)) {
        pulse_note_failure(&writer->pulse);
    } else if (unit.announced.count > 0) {
        /* The commit may have succeeded. With a new sender id, our own notice reaches us too. */
        writer->sender = secret_number();
        writer->events.lost_track(writer->events.context);
    }
    unit_finish(&unit);
    return error;
}

static void run_batch(struct writer *writer, const struct batch *batch)
{
    enum error error = try_commands(writer, batch->commands, batch->count);
    if (error == OK)
        return;

    /* After a rollback, one at a time finds the culprit. A commit in doubt is never replayed. */
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->count > 1 && db_is_connected(writer->db))
            error = try_commands(writer, &batch->commands[i], 1);
        if (error != OK)
            refuse(writer, batch->commands[i], error);
    }
}

static void offer_to_batch(struct writer *writer, struct batch *batch, struct command *command)
{
    int64_t now_ms = clock_now_ms();
    if (now_ms < command->not_before_ms)
        list_append(&writer->early, &command->link);
    else if (now_ms > command_arrival_ms(command) + PATIENCE_MS)
        refuse(writer, command, too_busy());
    else
        batch->commands[batch->count++] = command;
}

static bool has_leftovers(const struct writer *writer)
{
    return !list_is_empty(&writer->blocked) || !list_is_empty(&writer->early);
}

static void gather(struct writer *writer, struct batch *batch)
{
    int64_t wait_ms = has_leftovers(writer) ? RETRY_MS : writer->pulse.due_ms - clock_now_ms();
    void *fresh[BATCH_MAX_COMMANDS];
    size_t fresh_count = queue_take(writer->queue, fresh,
                                    BATCH_MAX_COMMANDS - writer->blocked_count, MAX(0, wait_ms));
    if (fresh_count == 0 && has_leftovers(writer) && queue_is_drained(writer->queue))
        clock_sleep_ms(RETRY_MS); /* a closed queue does not wait */

    for (struct list *link; (link = list_take(&writer->blocked));)
        offer_to_batch(writer, batch, CONTAINER_OF(link, struct command, link));
    writer->blocked_count = 0;

    for (size_t i = 0; i < fresh_count; i++)
        offer_to_batch(writer, batch, fresh[i]);

    LIST_EACH (link, &writer->early) {
        struct command *command = CONTAINER_OF(link, struct command, link);
        if (batch->count < BATCH_MAX_COMMANDS && command->not_before_ms <= clock_now_ms()) {
            list_remove(link);
            offer_to_batch(writer, batch, command);
        }
    }
}

/* Moves that are still in the queue came after all the commands that were taken from it. */
static int64_t oldest_arrival_ms(const struct batch *batch)
{
    int64_t oldest_ms = clock_now_ms();
    for (size_t i = 0; i < batch->count; i++) {
        const struct command *command = batch->commands[i];
        if (!command->blocked || act_is_move(command))
            oldest_ms = MIN(oldest_ms, command_arrival_ms(command));
    }
    return oldest_ms;
}

/*
 * Nothing is stored while the heartbeat fails. If it is a standby that is away, each commit would
 * hang, keep a connection, and then take effect long after it was refused.
 */
static void beat_and_run(struct writer *writer, const struct batch *batch)
{
    struct pulse *pulse = &writer->pulse;
    writer->oldest_ms = oldest_arrival_ms(batch);
    bool must_beat = clock_now_ms() >= pulse->due_ms || (pulse->is_away && batch->count > 0);
    enum error error = must_beat ? pulse_beat(pulse, writer->oldest_ms) : OK;
    if (error == OK && batch->count > 0)
        run_batch(writer, batch);
    for (size_t i = 0; error != OK && i < batch->count; i++)
        refuse(writer, batch->commands[i], error);
}

static void *run(void *argument)
{
    struct writer *writer = argument;
    while (!queue_is_drained(writer->queue) || has_leftovers(writer)) {
        struct batch batch = {.count = 0};
        gather(writer, &batch);
        beat_and_run(writer, &batch);
    }
    pulse_stop(&writer->pulse);
    return NULL;
}

struct writer *writer_create(const char *database_url, bool limits_newcomers)
{
    struct writer *writer = memory_alloc(sizeof *writer);
    writer->queue = queue_create(QUEUE_CAPACITY);
    writer->db = db_create(database_url);
    writer->cache = cache_create();
    writer->limits_newcomers = limits_newcomers;
    writer->sender = secret_number();
    list_init(&writer->blocked);
    list_init(&writer->early);
    return writer;
}

enum error writer_start(struct writer *writer, const struct writer_events *events)
{
    TRY(pulse_start(&writer->pulse, writer->db));
    writer->events = *events;
    writer->running = true;
    writer->thread = pool_start_thread("writer", run, writer);
    return OK;
}

void writer_stop(struct writer *writer)
{
    queue_close(writer->queue);
    if (writer->running)
        pthread_join(writer->thread, NULL);
    writer->running = false;
}

void writer_destroy(struct writer *writer)
{
    writer_stop(writer);
    cache_destroy(writer->cache);
    db_destroy(writer->db);
    queue_destroy(writer->queue);
    free(writer);
}

enum error writer_submit(struct writer *writer, struct command *command)
{
    command->submitted_ms = clock_now_ms();
    if (queue_push(writer->queue, command))
        return OK;
    note_refusal(writer, command, ERR_UNAVAILABLE);
    return too_busy();
}

static void discard(struct command *command)
{
    free(command);
}

enum error writer_post(struct writer *writer, const struct command *command)
{
    struct command *copy = unit_copy_command(command);
    copy->done = discard;
    enum error error = writer_submit(writer, copy);
    if (error != OK)
        free(copy);
    return error;
}

bool writer_is_ready(const struct writer *writer)
{
    return pulse_is_ready(&writer->pulse);
}

bool writer_sent(struct writer *writer, uint64_t sender)
{
    return writer->sender == sender;
}

struct writer_counts writer_counts(struct writer *writer)
{
    return (struct writer_counts){writer->batches, writer->commands, queue_length(writer->queue)};
}
