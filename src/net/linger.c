#include "net/linger.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    LINGER_MS = 2000,
    DISCARD_SIZE = 16 * 1024
};

struct lingerer {
    struct lingering *lingering;
    struct list link;
    struct watch watch;
    struct timer deadline;
};

/* Returns whether more may come. */
static bool discard_input(int fd)
{
    char discarded[DISCARD_SIZE];
    ssize_t length = recv(fd, discarded, sizeof discarded, MSG_DONTWAIT);
    return length > 0 || (length < 0 && errno == EAGAIN);
}

static void close_now(struct lingerer *lingerer)
{
    struct lingering *lingering = lingerer->lingering;
    loop_stop_timer(lingering->loop, &lingerer->deadline);
    loop_unwatch(lingering->loop, &lingerer->watch);
    discard_input(lingerer->watch.fd);
    close(lingerer->watch.fd);
    list_remove(&lingerer->link);
    lingering->count--;
    free(lingerer);
}

static void close_oldest(struct lingering *lingering)
{
    close_now(CONTAINER_OF(list_take(&lingering->sockets), struct lingerer, link));
}

static void on_input(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    if (!discard_input(watch->fd))
        close_now(CONTAINER_OF(watch, struct lingerer, watch));
}

static void on_deadline(struct timer *timer)
{
    close_now(CONTAINER_OF(timer, struct lingerer, deadline));
}

void linger_init(struct lingering *lingering, struct loop *loop)
{
    *lingering = (struct lingering){.loop = loop};
    list_init(&lingering->sockets);
}

void linger_finish(struct lingering *lingering)
{
    while (!list_is_empty(&lingering->sockets))
        close_oldest(lingering);
}

void linger_close(struct lingering *lingering, int fd)
{
    if (lingering->count == LINGER_MAX_SOCKETS)
        close_oldest(lingering);
    shutdown(fd, SHUT_WR);

    struct lingerer *lingerer = memory_alloc(sizeof *lingerer);
    *lingerer = (struct lingerer){
        .lingering = lingering,
        .watch = {.ready = on_input, .fd = fd},
        .deadline.fire = on_deadline,
    };
    list_append(&lingering->sockets, &lingerer->link);
    lingering->count++;
    loop_watch(lingering->loop, &lingerer->watch, EPOLLIN);
    loop_start_timer(lingering->loop, &lingerer->deadline, LINGER_MS);
}
