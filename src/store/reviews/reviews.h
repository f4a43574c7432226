/*
 * Stored reviews. Those that are not finished are a queue that all servers share. A server holds a
 * review while it works on it, and another takes over if the hold runs out. Two that work on the
 * same one find the same, so a hold only saves effort.
 */
#pragma once

#include "base/threads/scheduler.h"
#include "review/review.h"
#include "store/db/db.h"

struct stored_review {
    struct review review;
    int place; /* in the queue, from 1; or 0 once its work has begun */
};

enum error reviews_find(struct db *db, const char *id, struct stored_review *stored);

/* The failure for an id that no review has. */
enum error reviews_not_found(const char *id);

/*
 * Queues a review that has just been started, unless it is stored already. Each review that the
 * asker has in the queue puts this one further back. Fails with ERR_UNAVAILABLE if the queue, or
 * the asker's share of it, is full.
 */
enum error reviews_ask(struct db *db, const struct review *review,
                       const uint64_t asker[static OWNER_LEVELS]);

/* Holds and reads the first in the queue that nobody holds, and announces everyone's new place. */
enum error reviews_take_next(struct db *db, struct review *review, bool *found);

/*
 * Stores and announces a step that began with `done_before` moves done, and renews the hold. It
 * clears `saved` if another server has stored that step first. A review that is now finished may
 * push out the one that was asked for longest ago.
 */
enum error reviews_save_step(struct db *db, const struct review *review, int done_before,
                             bool *saved);
