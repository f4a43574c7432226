/* The listening socket. It goes on answering when the process has run out of file descriptors. */
#pragma once

#include <sys/socket.h>

#include "net/loop.h"

/* Zero it and set the two callbacks. */
struct acceptor {
    /* Takes `fd`, which does not block and does not delay small writes. */
    void (*accepted)(struct acceptor *acceptor, int fd, const struct sockaddr *peer,
                     socklen_t peer_size);

    /* There is no descriptor to keep this client with. `fd` is closed on return. */
    void (*turned_away)(int fd);

    int port;

    struct loop *loop; /* NULL while closed; the acceptor's own, as is the rest */
    struct watch watch;
    struct timer retry;
    int spare_fd;
    bool starved;
};

enum error acceptor_open(struct acceptor *acceptor, struct loop *loop, const char *host, int port);

/* Closing a closed acceptor does nothing. */
void acceptor_close(struct acceptor *acceptor);
