/* One state of a topic while it goes out to its watchers, rendered once for all of them. */
#pragma once

#include "api/live/topic_type.h"
#include "api/request/origin.h"
#include "base/shared_text.h"

/* Set the first two fields, and zero the rest. */
struct snapshot {
    const struct topic *topic;
    const struct topic_state *state;

    char origin[ORIGIN_SIZE]; /* the JSON holds links, so it is made again if this differs */
    char *json;
    struct shared_text *messages[2]; /* without and with the topic's name */
};

/* Both lend their result until the next call. */

/* The state alone. */
const char *snapshot_json(struct snapshot *snapshot, const char *origin);

/* {"type": KIND, "topic": NAME, KIND: STATE}, with "topic" only if `named`. */
struct shared_text *snapshot_message(struct snapshot *snapshot, const char *origin, bool named);

void snapshot_finish(struct snapshot *snapshot);
