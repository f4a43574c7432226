#include "net/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/log.h"

enum {
    ACCEPTS_PER_TURN = 64,
    RETRY_MS = 100
};

static void set_option(int fd, int level, int name, int value)
{
    setsockopt(fd, level, name, &value, sizeof value);
}

/* Returns the socket, or -1 with errno set. */
static int listen_at(const struct addrinfo *place)
{
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, true);
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, true); /* accepted sockets inherit it */
    if (place->ai_family == AF_INET6)
        set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, false);
    if (bind(fd, place->ai_addr, place->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;

    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static enum error explain(int cause, const char *host, int port)
{
    if (cause == EADDRINUSE)
        return FAIL(ERR_UNAVAILABLE,
                    "Port %d is in use: stop the program that has it, or choose another with "
                    "--port.",
                    port);
    if (cause == EACCES)
        return FAIL(ERR_UNAVAILABLE,
                    "This user may not listen on port %d: choose one above 1023 with --port.",
                    port);
    return FAIL(ERR_UNAVAILABLE,
                "Cannot listen on %s (%s): give --host an address of this machine.", host,
                strerror(cause));
}

static enum error listen_on(const char *host, int port, int *fd)
{
    /* An IPv6 address may come in brackets, as in a URL. */
    char name[NI_MAXHOST];
    const char *bare = host + (host[0] == '[');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "]"), bare);
    char service[NI_MAXSERV];
    snprintf(service, sizeof service, "%d", port);

    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *places;
    int failure = getaddrinfo(name, service, &wanted, &places);
    if (failure != 0)
        return FAIL(ERR_UNAVAILABLE,
                    "Cannot find the host \"%s\" (%s): give --host an address of this machine.",
                    host, gai_strerror(failure));

    int cause = 0;
    *fd = -1;
    for (struct addrinfo *at = places; at && *fd < 0 && cause != EADDRINUSE; at = at->ai_next) {
        *fd = listen_at(at);
        cause = errno;
    }
    freeaddrinfo(places);
    return *fd < 0 ? explain(cause, host, port) : OK;
}

static int bound_port(int fd)
{
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } own = {.ipv6 = {0}};
    socklen_t size = sizeof own;
    getsockname(fd, &own.any, &size);
    return ntohs(own.any.sa_family == AF_INET ? own.ipv4.sin_port : own.ipv6.sin6_port);
}

static void keep_spare(struct listener *listener)
{
    if (listener->spare_fd < 0)
        listener->spare_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void release_spare(struct listener *listener)
{
    if (listener->spare_fd >= 0)
        close(listener->spare_fd);
    listener->spare_fd = -1;
}

/* A client left in the queue would wake the loop without end. So refuse it, or else look away. */
static void shed_client(struct listener *listener)
{
    if (!listener->starved)
        log_warning("turning clients away: %s", strerror(errno));
    listener->starved = true;

    release_spare(listener);
    int fd = accept4(listener->watch.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0) {
        listener->turned_away(fd);
        close(fd);
    } else if (errno != EAGAIN) {
        loop_unwatch(listener->loop, &listener->watch);
        loop_start_timer(listener->loop, &listener->retry, RETRY_MS);
    }
    keep_spare(listener);
}

static void accept_clients(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    struct listener *listener = CONTAINER_OF(watch, struct listener, watch);
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage storage;
        struct sockaddr *peer = (struct sockaddr *)&storage;
        socklen_t size = sizeof storage;
        int fd = accept4(watch->fd, peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                shed_client(listener);
            return;
        }
        listener->starved = false;
        listener->accepted(listener, fd, peer, size);
    }
}

static void start_accepting(struct timer *retry)
{
    struct listener *listener = CONTAINER_OF(retry, struct listener, retry);
    keep_spare(listener);
    loop_watch(listener->loop, &listener->watch, EPOLLIN);
}

enum error listener_open(struct listener *listener, struct loop *loop, const char *host, int port)
{
    TRY(listen_on(host, port, &listener->watch.fd));
    listener->loop = loop;
    listener->port = bound_port(listener->watch.fd);
    listener->watch.ready = accept_clients;
    listener->retry.fire = start_accepting;
    listener->spare_fd = -1;
    start_accepting(&listener->retry);
    return OK;
}

void listener_close(struct listener *listener)
{
    if (!listener->loop)
        return;
    loop_stop_timer(listener->loop, &listener->retry);
    loop_unwatch(listener->loop, &listener->watch);
    close(listener->watch.fd);
    release_spare(listener);
    listener->loop = NULL;
}
