#include "net/loop.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

enum {
    EVENTS_PER_TURN = 256
};

struct loop {
    int epoll_fd;
    int wake_fd;
    bool stopped;

    struct epoll_event events[EVENTS_PER_TURN];
    int event_count;

    struct timer **heap; /* from slot 1, earliest first; a stopped timer has slot 0 */
    size_t timer_count;
    size_t heap_capacity;

    pthread_mutex_t lock; /* guards what follows */
    struct task *first_task;
    struct task **end_of_tasks;
    bool needs_waking;
};

enum error loop_create(struct loop **created)
{
    struct loop *loop = memory_alloc(sizeof *loop);
    pthread_mutex_init(&loop->lock, NULL);
    loop->end_of_tasks = &loop->first_task;
    loop->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    loop->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

    /* Each write makes an edge, so the counter never needs reading. */
    struct epoll_event wake = {.events = EPOLLIN | EPOLLET};
    if (loop->epoll_fd < 0 || loop->wake_fd < 0 ||
        epoll_ctl(loop->epoll_fd, EPOLL_CTL_ADD, loop->wake_fd, &wake) != 0) {
        error_explain("Cannot wait for sockets: %s.", strerror(errno));
        loop_destroy(loop);
        return ERR_INTERNAL;
    }
    *created = loop;
    return OK;
}

void loop_post(struct loop *loop, struct task *task)
{
    task->next = NULL;
    pthread_mutex_lock(&loop->lock);
    *loop->end_of_tasks = task;
    loop->end_of_tasks = &task->next;
    bool wake = loop->needs_waking;
    loop->needs_waking = false;
    int wake_fd = loop->wake_fd;
    pthread_mutex_unlock(&loop->lock);
    if (wake)
        eventfd_write(wake_fd, 1);
}

/* Returns whether there were any. Those that they post wait for the next turn. */
static bool run_tasks(struct loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    struct task *first = loop->first_task;
    loop->first_task = NULL;
    loop->end_of_tasks = &loop->first_task;
    loop->needs_waking = false;
    pthread_mutex_unlock(&loop->lock);

    bool any = first != NULL;
    for (struct task *task = first, *next; task; task = next) {
        next = task->next;
        task->run(task);
    }
    return any;
}

void loop_destroy(struct loop *loop)
{
    while (run_tasks(loop)) {
    }
    close(loop->wake_fd);
    close(loop->epoll_fd);
    pthread_mutex_destroy(&loop->lock);
    free(loop->heap);
    free(loop);
}

static void place(struct loop *loop, struct timer *timer, size_t slot)
{
    loop->heap[slot] = timer;
    timer->slot = slot;
}

/* Puts `timer` in order, starting from the free `slot`. */
static void settle(struct loop *loop, struct timer *timer, size_t slot)
{
    struct timer **heap = loop->heap;
    for (; slot > 1 && heap[slot / 2]->due_ms > timer->due_ms; slot /= 2)
        place(loop, heap[slot / 2], slot);
    for (size_t child; (child = 2 * slot) <= loop->timer_count; slot = child) {
        if (child < loop->timer_count && heap[child + 1]->due_ms < heap[child]->due_ms)
            child++;
        if (heap[child]->due_ms >= timer->due_ms)
            break;
        place(loop, heap[child], slot);
    }
    place(loop, timer, slot);
}

void loop_start_timer(struct loop *loop, struct timer *timer, int64_t delay_ms)
{
    /* Part of the present millisecond has gone already. */
    timer->due_ms = clock_now_ms() + (delay_ms > 0 ? delay_ms + 1 : 0);
    if (timer->slot == 0)
        timer->slot = ++loop->timer_count;
    if (timer->slot >= loop->heap_capacity) {
        loop->heap_capacity = 2 * timer->slot;
        loop->heap = memory_resize(loop->heap, loop->heap_capacity * sizeof(struct timer *));
    }
    settle(loop, timer, timer->slot);
}

void loop_stop_timer(struct loop *loop, struct timer *timer)
{
    if (timer->slot == 0)
        return;
    struct timer *last = loop->heap[loop->timer_count--];
    if (last != timer)
        settle(loop, last, timer->slot);
    timer->slot = 0;
}

static void fire_timers(struct loop *loop)
{
    int64_t now_ms = clock_now_ms();
    while (loop->timer_count > 0 && loop->heap[1]->due_ms <= now_ms) {
        struct timer *timer = loop->heap[1];
        loop_stop_timer(loop, timer);
        timer->fire(timer);
    }
}

void loop_watch(struct loop *loop, struct watch *watch, uint32_t epoll_events)
{
    struct epoll_event event = {.events = epoll_events, .data.ptr = watch};
    if (epoll_ctl(loop->epoll_fd, EPOLL_CTL_ADD, watch->fd, &event) == 0)
        return;
    if (errno != EEXIST || epoll_ctl(loop->epoll_fd, EPOLL_CTL_MOD, watch->fd, &event) != 0)
        log_warning("cannot watch a socket: %s", strerror(errno));
}

void loop_unwatch(struct loop *loop, struct watch *watch)
{
    epoll_ctl(loop->epoll_fd, EPOLL_CTL_DEL, watch->fd, NULL);
    /* This turn may still hold an event for it. */
    for (int i = 0; i < loop->event_count; i++) {
        if (loop->events[i].data.ptr == watch)
            loop->events[i].data.ptr = NULL;
    }
}

/* Returns how long to sleep, or -1. Only the first task posted during a sleep pays for a waking. */
static int prepare_to_sleep(struct loop *loop)
{
    int64_t sleep_ms = -1;
    if (loop->timer_count > 0) {
        sleep_ms = loop->heap[1]->due_ms - clock_now_ms();
        sleep_ms = MIN(MAX(sleep_ms, 0), INT_MAX);
    }
    pthread_mutex_lock(&loop->lock);
    if (loop->first_task)
        sleep_ms = 0;
    loop->needs_waking = sleep_ms != 0;
    pthread_mutex_unlock(&loop->lock);
    return (int)sleep_ms;
}

static void serve_sockets(struct loop *loop)
{
    int sleep_ms = prepare_to_sleep(loop);
    loop->event_count = epoll_wait(loop->epoll_fd, loop->events, EVENTS_PER_TURN, sleep_ms);
    for (int i = 0; i < loop->event_count; i++) {
        struct watch *watch = loop->events[i].data.ptr;
        if (watch)
            watch->ready(watch, loop->events[i].events);
    }
    loop->event_count = 0;
}

void loop_run(struct loop *loop)
{
    while (!loop->stopped) {
        serve_sockets(loop);
        run_tasks(loop);
        fire_timers(loop);
    }
    loop->stopped = false;
}

void loop_stop(struct loop *loop)
{
    loop->stopped = true;
}
