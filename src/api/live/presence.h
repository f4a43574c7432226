/*
 * Who is at which game, on the loop's thread. A seek stays in the lobby only while somebody follows
 * it, or its host's inbox, so this module tells the writer of that every few seconds.
 */
#pragma once

#include "api/live/topic_type.h"
#include "net/loop.h"
#include "service/service.h"

/* The games that one watcher is present at. Start with it zeroed. */
struct visits {
    size_t count;
    struct attendance **at;
};

struct presence *presence_create(struct loop *loop, struct service *service);

/* Every visit must have ended. */
void presence_destroy(struct presence *presence);

/* Replaces a watcher's visits with those that follow from the state that it was just shown. */
void presence_update(struct presence *presence, struct visits *visits,
                     const struct topic_state *state);

void presence_end(struct visits *visits);
