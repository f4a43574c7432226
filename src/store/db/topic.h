/* A topic is something that clients can watch. A transaction announces those that it changes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

enum topic_kind {
    TOPIC_GAME,
    TOPIC_INBOX, /* its id is the player's, in decimal */
    TOPIC_LOBBY, /* its id is empty */
    TOPIC_TOURNAMENT,
    TOPIC_REVIEW,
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

    /* It follows from a change of a game, which this process is also shown. No notice has this. */
    bool is_implied;
};

struct topic_changes {
    size_t count;
    struct topic_change *at;
};

static inline struct topic topic_of(enum topic_kind kind, const char *id)
{
    struct topic topic = {.kind = kind};
    text_copy(topic.id, sizeof topic.id, id);
    return topic;
}

static inline struct topic topic_of_player(enum topic_kind kind, int64_t player_id)
{
    char digits[TEXT_INTEGER_SIZE];
    return topic_of(kind, text_of_integer(digits, player_id));
}

static inline bool topic_equal(const struct topic *a, const struct topic *b)
{
    return a->kind == b->kind && text_equal(a->id, b->id);
}
