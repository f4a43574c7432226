/* The thread that takes the waiting commands and runs them as a batch. It keeps the heartbeat too.
 */
#pragma once

#include "service/game_command.h"

/* Both are called on the writer's thread. */
struct writer_events {
    /* After a commit, for each game that the batch held, before any command's `done`. */
    void (*committed)(void *context, const struct game *game, bool changed);

    /* A commit's fate is unknown, so games may have changed unannounced. */
    void (*lost_track)(void *context);
    void *context;
};

struct writer_counts {
    uint64_t batches;
    uint64_t commands;
    size_t backlog;
};

struct writer *writer_create(const char *database_url);

/* Credits the time that the service was down, and starts the thread. */
enum error writer_start(struct writer *writer, const struct writer_events *events);

/* Finishes the commands that wait. From then on it refuses every command. */
void writer_stop(struct writer *writer);
void writer_destroy(struct writer *writer);

/* From any thread. Fails with ERR_UNAVAILABLE, and never calls `done`, when too many wait. */
enum error writer_submit(struct writer *writer, struct game_command *command);

/* Submits an action whose outcome nobody waits for. `player_id` is 0 for the server's own. */
enum error writer_post(struct writer *writer, const char *game_id, int64_t player_id,
                       enum action_kind kind);

/* Whether a notice is of changes that `committed` announces too. */
bool writer_sent(struct writer *writer, uint64_t sender);

struct writer_counts writer_counts(struct writer *writer);
