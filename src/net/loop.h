/*
 * The event loop: sockets, timers, and tasks from other threads. Only loop_post may be called from
 * another thread. Tasks, timers and watches are embedded in their owners.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct loop;

struct task {
    void (*run)(struct task *task);
    struct task *next; /* the loop's own */
};

/* Zero it and set `fire`. */
struct timer {
    void (*fire)(struct timer *timer);
    int64_t due_ms; /* the loop's own, as is `slot` */
    size_t slot;
};

struct watch {
    void (*ready)(struct watch *watch, uint32_t epoll_events);
    int fd;
};

enum error loop_create(struct loop **created);

/* Runs the tasks that still wait. */
void loop_destroy(struct loop *loop);

/* Returns once loop_stop is called, and can then be called again. */
void loop_run(struct loop *loop);
void loop_stop(struct loop *loop);

/* Runs `task` later, on the loop's thread, in the order posted. */
void loop_post(struct loop *loop, struct task *task);

/*
 * Fires once: never early, and with no delay at the end of this turn. Starting a running timer
 * moves it, and stopping a stopped one does nothing.
 */
void loop_start_timer(struct loop *loop, struct timer *timer, int64_t delay_ms);
void loop_stop_timer(struct loop *loop, struct timer *timer);

/* Starts or changes a watch. After loop_unwatch it is not called again, and can be freed. */
void loop_watch(struct loop *loop, struct watch *watch, uint32_t epoll_events);
void loop_unwatch(struct loop *loop, struct watch *watch);
