/* The listening socket. It goes on answering when the process has run out of file descriptors. */
#pragma once

#include <sys/socket.h>

#include "net/loop.h"

/* Zero it and set the two callbacks. */
struct listener {
    /* Takes `fd`, which does not block and does not delay small writes. */
    void (*accepted)(struct listener *listener, int fd, const struct sockaddr *peer,
                     socklen_t peer_size);

    /* There is no descriptor to keep this client with. `fd` is closed on return. */
    void (*turned_away)(int fd);

    int port;

    struct loop *loop; /* NULL while closed; the listener's own, as is the rest */
    struct watch watch;
    struct timer retry;
    int spare_fd;
    bool starved;
};

enum error listener_open(struct listener *listener, struct loop *loop, const char *host, int port);

/* Closing a closed listener does nothing. */
void listener_close(struct listener *listener);
