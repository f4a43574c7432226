/*
 * Who is watching which game, on the loop's thread. A watcher is shown the game once it has been
 * read, and then each newer version. Watchers of one game share its reads and its JSON.
 */
#pragma once

#include "api/live/news.h"
#include "base/list.h"
#include "net/loop.h"
#include "service/service.h"

struct watcher {
    /* Either may unwatch this watcher, and no other. Only feed_publish calls one before it returns.
     */
    void (*show)(struct watcher *watcher, struct news *news);
    void (*fail)(struct watcher *watcher, const struct failure *failure); /* of a read it wanted */

    /* The feed's own. */
    struct list link;
    struct channel *topic;
    int version;
    enum {
        READ_NOT_WANTED,
        READ_WANTED,
        READ_UNDER_WAY
    } read;
};

struct feed *feed_create(struct loop *loop, struct service *service);

/* It must have no watchers. */
void feed_destroy(struct feed *feed);

/* `game_id` must be valid. */
void feed_watch(struct feed *feed, const char *game_id, struct watcher *watcher);
void feed_unwatch(struct watcher *watcher);

/* Has the game read again and shown to this watcher, changed or not. */
void feed_reread(struct watcher *watcher);

/* Tells of a change that this process made, or that another did, or that some may have been missed.
 */
void feed_publish(struct feed *feed, const struct game *game);
void feed_hint(struct feed *feed, const char *game_id, int version);
void feed_catch_up(struct feed *feed);

/* As feed_reread, for every watcher. */
void feed_reread_all(struct feed *feed);
