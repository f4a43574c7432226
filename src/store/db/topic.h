/* A topic is something that clients can watch. A transaction announces the topics that it changes.
 */
#pragma once

#include <stddef.h>

enum topic_kind {
    TOPIC_GAME,
    TOPIC_INBOX, /* its id is the player's, in decimal */
    TOPIC_LOBBY, /* its id is empty */
    TOPIC_TOURNAMENT,
    TOPIC_KIND_COUNT
};

enum {
    TOPIC_ID_SIZE = 20
};

struct topic {
    enum topic_kind kind;
    char id[TOPIC_ID_SIZE]; /* letters and digits */
};

struct topic_change {
    struct topic topic;
    int version; /* the new one, or 0 for a kind that has no versions */
};

struct topic_changes {
    size_t count;
    struct topic_change *at;
};
