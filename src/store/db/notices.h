/*
 * Hints between the processes that share a database, by LISTEN and NOTIFY. One is delivered when
 * its transaction commits, and is lost if the listener's connection is.
 */
#pragma once

#include "store/db/db.h"
#include "store/db/topic.h"

/* Both are deferred, and must run in a transaction. */
enum error notices_send_changes(struct db *db, uint64_t sender,
                                const struct topic_changes *changes);

/* Says that some of a player's tokens have ended. */
enum error notices_send_sign_out(struct db *db, int64_t player_id);

struct notice_handlers {
    void (*changed)(void *context, uint64_t sender, const struct topic_changes *changes);
    void (*signed_out)(void *context, int64_t player_id);
    void *context;
};

enum error notices_listen(struct db *db);

/* Fails if the connection no longer answers, or is not the one that listened. */
enum error notices_check(struct db *db);

/* Waits for one notice, and hands on what it says. After a failure, listen again. */
enum error notices_wait(struct db *db, int timeout_ms, const struct notice_handlers *handlers);
