/* The thread for background work: counting the leaderboards, and deleting what has expired. */
#pragma once

#include "service/review_workers.h"

/*
 * It wakes `reviews` each second, for any that another server has left. Unless `forget_guests_days`
 * is 0, it deletes guests of that age who have never played.
 */
struct chores *chores_create(const char *database_url, struct review_workers *reviews,
                             int forget_guests_days);
void chores_destroy(struct chores *chores);
