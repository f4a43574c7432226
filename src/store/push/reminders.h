/* The reminders of players who have a subscription: one row for each game that waits for one. */
#pragma once

#include "base/arena.h"
#include "game/reminder.h"
#include "store/db/db.h"

struct due_reminder {
    struct reminder reminder;
    bool is_online;
};

struct due_reminders {
    size_t count;
    struct due_reminder *at;
};

/*
 * Stores those whose player has a subscription. It skips one whose turn is stored already, or is
 * older than the stored one.
 */
enum error reminders_add(struct db *db, const struct reminder *reminders, size_t count);

enum error reminders_any_due(struct db *db, bool *any);

/* In a transaction: locks some that are due, and that no other server is looking at. */
enum error reminders_lock_due(struct db *db, struct arena *arena, int limit,
                              struct due_reminders *due);
enum error reminders_update(struct db *db, const struct reminder *reminder);
enum error reminders_delete(struct db *db, const struct reminder *reminder);
