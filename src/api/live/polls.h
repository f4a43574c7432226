/*
 * Answers a GET with a topic's state, at once or by a long poll, which holds no thread and no
 * database connection. It reads ?after=, a version or a tag as the topic has, and ?wait=.
 */
#pragma once

#include "api/live/snapshot.h"
#include "api/request/request.h"

/* Either may be NULL. Both run on the loop. */
struct poll_options {
    /* What else the state must show before the poll ends. It makes the poll a long one. */
    bool (*accepts)(const struct request *request, const struct topic_state *state);

    /* In place of polls_reply_json. It may name a further step. */
    enum error (*reply)(struct request *request, struct snapshot *snapshot, bool is_long);
};

/* Return it from a handler that runs on the loop. */
enum error polls_start(struct request *request, struct topic topic, struct poll_options options);

enum error polls_reply_json(struct request *request, struct snapshot *snapshot);
