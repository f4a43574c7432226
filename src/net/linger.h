/*
 * Gentle closing. To close a socket while its client still sends resets the connection, and the
 * client may lose the words that say why. So a few sockets at a time are read to their end first.
 */
#pragma once

#include "base/list.h"
#include "net/loop.h"

enum {
    LINGER_MAX_SOCKETS = 32
};

struct lingering {
    struct loop *loop;
    struct list sockets; /* oldest first */
    size_t count;
};

void linger_init(struct lingering *lingering, struct loop *loop);

/* Closes at once what still lingers. */
void linger_finish(struct lingering *lingering);

/* Takes `fd`, which must not be watched. */
void linger_close(struct lingering *lingering, int fd);
