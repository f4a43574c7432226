/*
 * Who is watching which topic, on the loop's thread. A watcher is shown the topic's state once it
 * has been read, and then each change. Watchers of one topic share its reads and its JSON.
 */
#pragma once

#include "api/live/snapshot.h"
#include "base/list.h"
#include "net/loop.h"
#include "service/service.h"

struct watcher {
    /* Either may unwatch this watcher, but no other. Only a commit calls one directly. */
    void (*show)(struct watcher *watcher, struct snapshot *snapshot);
    void (*fail)(struct watcher *watcher, const struct failure *failure); /* of a read it wanted */

    /* Only for feed_recheck. */
    void (*recheck)(struct watcher *watcher, const struct topic_state *state);

    /* The feed's own. */
    struct list link;
    struct channel *channel;
    uint64_t shown; /* the version, or a hash of the tag */
    enum {
        READ_NOT_WANTED,
        READ_WANTED,
        READ_UNDER_WAY
    } read;
    bool wants_recheck;
};

struct feed *feed_create(struct loop *loop, struct service *service);

/* It must have no watchers. */
void feed_destroy(struct feed *feed);

void feed_watch(struct feed *feed, const struct topic *topic, struct watcher *watcher);
void feed_unwatch(struct watcher *watcher);

/* Has the topic read again and shown to this watcher, changed or not. */
void feed_reread(struct watcher *watcher);

/* Has the topic read again for `recheck`, or for `show` if it has changed. */
void feed_recheck(struct watcher *watcher);

/* As feed_reread, for every watcher. */
void feed_reread_all(struct feed *feed);

/*
 * From any thread, after a commit. If it is false, the feed need not be told of the change: whoever
 * starts to watch later has the topic read.
 */
bool feed_may_be_watched(const struct feed *feed, const struct topic *topic);

/* Shows a state that this process has just committed, without a read. It must have a version. */
void feed_publish(struct feed *feed, const struct topic *topic, const struct topic_state *state);

/* Says that this process has just committed a game that the topic lists. It may spare a read. */
void feed_amend(struct feed *feed, const struct topic *topic, const struct game *game);

/* Says that a topic has changed. `version` is its new one, or 0 if that is not known. */
void feed_announce(struct feed *feed, const struct topic *topic, int version);

/* Says that any topic may have changed. */
void feed_catch_up(struct feed *feed);
