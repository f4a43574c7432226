#include "net/acceptor.h"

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

static void keep_spare(struct acceptor *acceptor)
{
    if (acceptor->spare_fd < 0)
        acceptor->spare_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void release_spare(struct acceptor *acceptor)
{
    if (acceptor->spare_fd >= 0)
        close(acceptor->spare_fd);
    acceptor->spare_fd = -1;
}

/* A client left in the queue would wake the loop without end. So refuse it, or else look away. */
static void shed_client(struct acceptor *acceptor)
{
    if (!acceptor->starved)
        log_warning("turning clients away: %s", strerror(errno));
    acceptor->starved = true;

    release_spare(acceptor);
    int fd = accept4(acceptor->watch.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0) {
        acceptor->turned_away(fd);
        close(fd);
    } else if (errno != EAGAIN) {
        loop_unwatch(acceptor->loop, &acceptor->watch);
        loop_start_timer(acceptor->loop, &acceptor->retry, RETRY_MS);
    }
    keep_spare(acceptor);
}

static void accept_clients(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    struct acceptor *acceptor = CONTAINER_OF(watch, struct acceptor, watch);
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage storage;
        struct sockaddr *peer = (struct sockaddr *)&storage;
        socklen_t size = sizeof storage;
        int fd = accept4(watch->fd, peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                shed_client(acceptor);
            return;
        }
        acceptor->starved = false;
        acceptor->accepted(acceptor, fd, peer, size);
    }
}

static void start_accepting(struct timer *retry)
{
    struct acceptor *acceptor = CONTAINER_OF(retry, struct acceptor, retry);
    keep_spare(acceptor);
    loop_watch(acceptor->loop, &acceptor->watch, EPOLLIN);
}

enum error acceptor_open(struct acceptor *acceptor, struct loop *loop, const char *host, int port)
{
    TRY(listen_on(host, port, &acceptor->watch.fd));
    acceptor->loop = loop;
    acceptor->port = bound_port(acceptor->watch.fd);
    acceptor->watch.ready = accept_clients;
    acceptor->retry.fire = start_accepting;
    acceptor->spare_fd = -1;
    start_accepting(&acceptor->retry);
    return OK;
}

void acceptor_close(struct acceptor *acceptor)
{
    if (!acceptor->loop)
        return;
    loop_stop_timer(acceptor->loop, &acceptor->retry);
    loop_unwatch(acceptor->loop, &acceptor->watch);
    close(acceptor->watch.fd);
    release_spare(acceptor);
    acceptor->loop = NULL;
}
