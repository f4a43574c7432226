/*
 * A unit of work: one transaction, the rows that it holds, and what it will announce.
 *
 * Rows are read once, changed in memory, and written once. A unit never waits for a row. If
 * somebody else holds it, the command that needs it is tried again later, and the others go on.
 */
#pragma once

#include "base/arena.h"
#include "service/unit/command.h"
#include "store/db/db.h"
#include "store/db/ids.h"
#include "store/db/topic.h"

/* A table whose rows a unit can hold. batch.c lists them all. */
struct row_kind {
    /* Locks those of the rows that are free, and calls unit_keep for each. */
    enum error (*lock)(struct unit *unit, const struct ids *ids);

    /* For a row that `lock` did not keep: fails if there is no such row. */
    enum error (*check_exists)(struct unit *unit, const char *id);

    /* Writes and announces the changes, just before the commit. */
    enum error (*store)(struct unit *unit);
};

struct unit_row {
    const struct row_kind *kind;
    char id[TOPIC_ID_SIZE];
    bool tried;
    void *value; /* NULL unless it is held */
    struct unit_row *next;
    struct unit_row *next_in_bucket;
};

enum {
    BATCH_MAX_COMMANDS = 256, /* in one unit */
    UNIT_BUCKETS = 512
};

/* Its arena owns the rows. */
struct unit {
    struct db *db;
    struct cache *cache; /* or NULL */
    db_stamp_t stamp;    /* of the rows that it writes; only with a cache */
    struct arena arena;
    struct moment now;     /* zero until it is first needed */
    int64_t oldest_ms;     /* by clock_now_ms: no move that is still waiting arrived earlier */
    bool limits_newcomers; /* see standing_admit */
    bool blocked;          /* the latest command met a row that somebody else holds */

    struct unit_row *first_row;
    struct unit_row *last_row;
    struct unit_row *buckets[UNIT_BUCKETS];
    size_t row_count;

    struct topic_changes announced;
    size_t announced_capacity;
    struct list follow_ups; /* of commands, by their links */
};

void unit_init(struct unit *unit, struct db *db);
void unit_finish(struct unit *unit);

/* For commands. */

enum error unit_now(struct unit *unit, struct moment *now);

/* Tells the watchers of a topic, on every server, if the unit commits. `version` may be 0. */
void unit_announce(struct unit *unit, enum topic_kind kind, const char *id, int version);
void unit_announce_inbox(struct unit *unit, int64_t player_id);

/* Has a copy of `command` run in a later unit, if this one commits. It must borrow nothing. */
void unit_follow_up(struct unit *unit, const struct command *command);

/* Return this to have the command tried again later. */
enum error unit_block(struct unit *unit);

/* Whether `error` only says that a row was held. If so, the command may go on without that row. */
bool unit_forgive_block(struct unit *unit, enum error error);

/* For the kinds of row. */

/* Announces a game, or the inbox of one of its players. This process is shown the game instead. */
void unit_announce_implied(struct unit *unit, struct topic topic, int version);

/* Notes a row, so that it is locked along with the others of its kind. */
void unit_want(struct unit *unit, const struct row_kind *kind, const char *id);
enum error unit_lock_wanted(struct unit *unit, const struct row_kind *kind);

/* Gives a row's value, locking it now if that was not tried yet. */
enum error unit_hold(struct unit *unit, const struct row_kind *kind, const char *id, void **value);

/* Returns NULL for a row that is not held. */
void *unit_find(struct unit *unit, const struct row_kind *kind, const char *id);

/* Records a row that was just locked, or is new. */
void unit_keep(struct unit *unit, const struct row_kind *kind, const char *id, void *value);

/* Steps to the next held row of a kind and returns its value, or NULL. Start with a NULL `row`. */
void *unit_next(const struct unit *unit, const struct row_kind *kind, const struct unit_row **row);

/* Returns a copy of a command and the rest of its struct. Release it with free(). */
struct command *unit_copy_command(const struct command *command);
