#include "api/live/feed.h"

#include "base/clock.h"
#include "base/text.h"
#include "service/commands/act.h"
#include "store/games/games.h"

enum {
    BUCKETS = 1 << 14,
    UPKEEP_INTERVAL_MS = 500,
    MAX_READS = 256,                        /* at once, which leaves the workers room for others */
    SEEK_WATCH_INTERVAL_MS = 5 * SECOND_MS, /* how often a seek is noted as watched */
    SEEK_LEAVE_INTERVAL_MS = SECOND_MS,     /* and at most how often, as its watchers leave */
};

struct feed {
    struct loop *loop;
    struct service *service;
    struct timer upkeep;
    struct list topics;
    struct list unread; /* the topics that wait for a read to start */
    int reads;
    struct list buckets[BUCKETS];
};

/* One game that has watchers. */
struct channel {
    struct feed *feed;
    struct list link;
    struct list bucket_link;
    struct list unread_link;
    struct list watchers;
    char game_id[GAME_ID_SIZE];
    int version;

    bool stale;   /* it needs a read that starts from now on */
    bool reading; /* then it outlives its watchers, as it does while showing */
    bool showing;

    bool seeking;
    int64_t noted_watched_ms;
};

struct read {
    struct job job;
    struct task task;
    struct channel *topic;
    struct failure failure;
    struct game game;
};

static struct list *bucket_of(struct feed *feed, const char *game_id)
{
    return &feed->buckets[text_hash(game_id, strlen(game_id)) % BUCKETS];
}

static struct channel *find_topic(struct feed *feed, const char *game_id)
{
    struct list *bucket = bucket_of(feed, game_id);
    LIST_EACH (link, bucket) {
        struct channel *topic = CONTAINER_OF(link, struct channel, bucket_link);
        if (text_equal(topic->game_id, game_id))
            return topic;
    }
    return NULL;
}

static struct channel *create_topic(struct feed *feed, const char *game_id)
{
    struct channel *topic = memory_alloc(sizeof *topic);
    topic->feed = feed;
    text_copy(topic->game_id, sizeof topic->game_id, game_id);
    list_init(&topic->watchers);
    list_init(&topic->unread_link);
    list_append(&feed->topics, &topic->link);
    list_append(bucket_of(feed, game_id), &topic->bucket_link);
    return topic;
}

/* A game in the lobby stays there only while somebody is watching it. */
static void note_watched(struct channel *topic, int interval_ms)
{
    if (!topic->seeking || clock_now_ms() - topic->noted_watched_ms < interval_ms)
        return;
    struct act_command watch = {.command.type = &command_act, .action.kind = ACTION_WATCH};
    text_copy(watch.command.subject, sizeof watch.command.subject, topic->game_id);
    if (writer_post(service_writer(topic->feed->service), &watch.command) == OK)
        topic->noted_watched_ms = clock_now_ms();
}

static void release_if_unused(struct channel *topic)
{
    if (!list_is_empty(&topic->watchers) || topic->reading || topic->showing)
        return;
    note_watched(topic, SEEK_LEAVE_INTERVAL_MS);
    list_remove(&topic->link);
    list_remove(&topic->bucket_link);
    list_remove(&topic->unread_link);
    free(topic);
}

static void learn(struct channel *topic, const struct game *game)
{
    if (game->version < topic->version)
        return;
    topic->version = game->version;
    topic->seeking = game_is_seeking(game);
    topic->noted_watched_ms = clock_now_ms() - (game->as_of.now_ms - game->timing.since_at_ms);
}

/*
 * A read may be older than a watcher, and so older than what its client already knows. A new
 * watcher is therefore shown only a change, or a read that started after it came.
 */
static void show(struct channel *topic, const struct game *game, bool from_read)
{
    struct news news = {.game = game};
    learn(topic, game);
    topic->showing = true;
    LIST_EACH (link, &topic->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        bool asked = from_read && watcher->read == READ_UNDER_WAY;
        if (from_read && watcher->read == READ_WANTED)
            continue;
        if (game->version < watcher->version + (asked ? 0 : 1))
            continue;
        watcher->read = READ_NOT_WANTED;
        watcher->version = game->version;
        watcher->show(watcher, &news);
    }
    topic->showing = false;
    news_finish(&news);
}

static void show_failure(struct channel *topic, const struct failure *failure)
{
    topic->showing = true;
    LIST_EACH (link, &topic->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        if (watcher->read == READ_UNDER_WAY) {
            watcher->read = READ_NOT_WANTED;
            watcher->fail(watcher, failure);
        }
    }
    topic->showing = false;
}

static void run_read(struct job *job, void *db)
{
    struct read *read = CONTAINER_OF(job, struct read, job);
    failure_keep(&read->failure, games_find(db, read->topic->game_id, &read->game));
    loop_post(read->topic->feed->loop, &read->task);
}

static void finish_read(struct task *task);

static void start_read(struct channel *topic)
{
    struct feed *feed = topic->feed;
    topic->stale = false;
    topic->reading = true;
    feed->reads++;
    LIST_EACH (link, &topic->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        if (watcher->read == READ_WANTED)
            watcher->read = READ_UNDER_WAY;
    }

    struct read *read = memory_alloc(sizeof *read);
    read->job.run = run_read;
    read->task.run = finish_read;
    read->topic = topic;
    enum error error = service_submit(feed->service, LANE_DATABASE, &read->job);
    if (error != OK) {
        failure_keep(&read->failure, error);
        loop_post(feed->loop, &read->task);
    }
}

static void start_reads(struct feed *feed)
{
    while (feed->reads < MAX_READS && !list_is_empty(&feed->unread))
        start_read(CONTAINER_OF(list_take(&feed->unread), struct channel, unread_link));
}

static void mark_stale(struct channel *topic)
{
    topic->stale = true;
    if (!topic->reading && list_is_empty(&topic->unread_link))
        list_append(&topic->feed->unread, &topic->unread_link);
    start_reads(topic->feed);
}

static void finish_read(struct task *task)
{
    struct read *read = CONTAINER_OF(task, struct read, task);
    struct channel *topic = read->topic;
    struct feed *feed = topic->feed;
    if (read->failure.error == OK)
        show(topic, &read->game, true);
    else
        show_failure(topic, &read->failure);

    topic->reading = false;
    feed->reads--;
    if (topic->stale && !list_is_empty(&topic->watchers))
        mark_stale(topic);
    else
        topic->stale = read->failure.error != OK; /* for the upkeep to try again */
    free(read);
    release_if_unused(topic);
    start_reads(feed);
}

static void keep_up(struct timer *timer)
{
    struct feed *feed = CONTAINER_OF(timer, struct feed, upkeep);
    LIST_EACH (link, &feed->topics) {
        struct channel *topic = CONTAINER_OF(link, struct channel, link);
        note_watched(topic, SEEK_WATCH_INTERVAL_MS);
        if (topic->stale)
            mark_stale(topic);
    }
    loop_start_timer(feed->loop, timer, UPKEEP_INTERVAL_MS);
}

struct feed *feed_create(struct loop *loop, struct service *service)
{
    struct feed *feed = memory_alloc(sizeof *feed);
    feed->loop = loop;
    feed->service = service;
    list_init(&feed->topics);
    list_init(&feed->unread);
    for (size_t i = 0; i < BUCKETS; i++)
        list_init(&feed->buckets[i]);
    feed->upkeep.fire = keep_up;
    loop_start_timer(loop, &feed->upkeep, UPKEEP_INTERVAL_MS);
    return feed;
}

void feed_destroy(struct feed *feed)
{
    loop_stop_timer(feed->loop, &feed->upkeep);
    free(feed);
}

void feed_watch(struct feed *feed, const char *game_id, struct watcher *watcher)
{
    struct channel *topic = find_topic(feed, game_id);
    watcher->topic = topic ? topic : create_topic(feed, game_id);
    watcher->version = 0;
    list_append(&watcher->topic->watchers, &watcher->link);
    feed_reread(watcher);
}

void feed_unwatch(struct watcher *watcher)
{
    list_remove(&watcher->link);
    release_if_unused(watcher->topic);
}

void feed_reread(struct watcher *watcher)
{
    watcher->read = READ_WANTED;
    mark_stale(watcher->topic);
}

void feed_publish(struct feed *feed, const struct game *game)
{
    struct channel *topic = find_topic(feed, game->id);
    if (topic) {
        show(topic, game, false);
        release_if_unused(topic);
    }
}

void feed_hint(struct feed *feed, const char *game_id, int version)
{
    struct channel *topic = find_topic(feed, game_id);
    if (topic && version > topic->version)
        mark_stale(topic);
}

void feed_catch_up(struct feed *feed)
{
    LIST_EACH (link, &feed->topics)
        mark_stale(CONTAINER_OF(link, struct channel, link));
}

void feed_reread_all(struct feed *feed)
{
    LIST_EACH (topic_link, &feed->topics) {
        struct channel *topic = CONTAINER_OF(topic_link, struct channel, link);
        LIST_EACH (link, &topic->watchers)
            CONTAINER_OF(link, struct watcher, link)->read = READ_WANTED;
    }
    feed_catch_up(feed);
}
