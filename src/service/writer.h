/* The thread that runs the waiting commands in batches, and keeps the heartbeat. */
#pragma once

#include "service/unit/command.h"
#include "store/db/topic.h"

/* All are called on the writer's thread. */
struct writer_events {
    /* After a commit, for each game that the batch held, before any command's `done`. */
    void (*committed)(void *context, const struct game *game, bool changed);

    /* After those, with every topic that the batch changed. */
    void (*announced)(void *context, const struct topic_changes *changes);

    /* A commit's fate is unknown, so games may have changed unannounced. */
    void (*lost_track)(void *context);
    void *context;
};

struct writer_counts {
    uint64_t batches;
    uint64_t commands;
    size_t backlog;
};

struct writer *writer_create(const char *database_url, bool limits_newcomers);

/* Credits the time that the service was down, and starts the thread. */
enum error writer_start(struct writer *writer, const struct writer_events *events);

/* Finishes the commands that wait. From then on it refuses every command. */
void writer_stop(struct writer *writer);
void writer_destroy(struct writer *writer);

/* From any thread. Fails with ERR_UNAVAILABLE, and never calls `done`, when too many wait. */
enum error writer_submit(struct writer *writer, struct command *command);

/* Submits a copy of a command whose outcome nobody waits for. It must borrow nothing. */
enum error writer_post(struct writer *writer, const struct command *command);

/* From any thread: whether moves can be stored. */
bool writer_is_ready(const struct writer *writer);

/* Whether a notice with this sender id is of changes that the events above have told of. */
bool writer_sent(struct writer *writer, uint64_t sender);

struct writer_counts writer_counts(struct writer *writer);
