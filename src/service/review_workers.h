/*
 * Works through the queue of reviews. A worker has no thread of its own: it takes a review on the
 * database's pool, and then goes back and forth between a step on the analysis threads and storing
 * that step. All reviews together count as one caller there, so a hint waits for one step at most.
 */
#pragma once

#include "base/threads/scheduler.h"

/* It borrows the pools. Stop it, then them, and then destroy it. */
struct review_workers *review_workers_create(struct pool *database, struct scheduler *analysis,
                                             int count);
void review_workers_stop(struct review_workers *workers);
void review_workers_destroy(struct review_workers *workers);

/* Has an idle worker look at the queue. From any thread; it never waits. */
void review_workers_wake(struct review_workers *workers);
