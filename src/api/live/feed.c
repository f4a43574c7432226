#include "api/live/feed.h"

#include "api/live/topic_list.h"
#include "base/clock.h"
#include "base/text.h"

enum {
    BUCKETS = 1 << 15,
    MAX_SINGLE_READS = 64, /* of one kind at once, which leaves the workers room for others */
    MAX_BATCH_READS = 2,   /* few, so that the topics that come meanwhile share a query */
    MAX_BATCH = 64,
    RETRY_MS = 500,

    /* A list that is slow to read and render rests longer, so that it cannot keep a thread busy. */
    REST_PER_READ_TIME = 3,
    MAX_REST_MS = SECOND_MS,
};

struct bucket {
    _Atomic(struct channel *) first; /* other threads may only compare it with NULL */
};

/* The reads of one kind of topic. */
struct read_queue {
    struct list unread; /* the channels that wait for a read to start */
    int under_way;
};

struct feed {
    struct loop *loop;
    struct service *service;
    struct list channels;
    struct timer end_of_turn; /* reads start then, so that the requests of one turn share a query */
    struct read_queue queues[TOPIC_KIND_COUNT];
    struct bucket buckets[BUCKETS];
};

/* One topic that has watchers. */
struct channel {
    struct feed *feed;
    struct channel *next_in_bucket;
    struct list link;
    struct list unread_link;
    struct list watchers;
    struct timer rest;
    struct topic topic;
    int version;
    void *kept; /* what its type keeps of the latest read, or NULL */

    bool stale;   /* it needs a read that starts from now on */
    bool wanted;  /* and a watcher is waiting for that, so it cannot be put off */
    bool resting; /* after a read, until `rest` fires */
    bool reading; /* then it outlives its watchers, as it does while showing */
    bool showing;
};

/* A worker's job: reading some channels of one kind. Its arrays are in its arena. */
struct read {
    struct job job;
    struct task task;
    struct feed *feed;
    enum topic_kind kind;
    int64_t started_ms;
    struct arena arena;

    struct ids ids;
    struct channel **channels;
    struct topic_state *states;
    const struct failure **failures; /* NULL for a channel that was read */
};

static size_t bucket_of(const struct topic *topic)
{
    return (text_hash(topic->id, strlen(topic->id)) + topic->kind) % BUCKETS;
}

static struct channel *find_channel(const struct feed *feed, const struct topic *topic)
{
    struct channel *channel = feed->buckets[bucket_of(topic)].first;
    while (channel && !topic_equal(&channel->topic, topic))
        channel = channel->next_in_bucket;
    return channel;
}

static void end_rest(struct timer *timer);

static struct channel *create_channel(struct feed *feed, const struct topic *topic)
{
    struct bucket *bucket = &feed->buckets[bucket_of(topic)];
    struct channel *channel = memory_alloc(sizeof *channel);
    channel->feed = feed;
    channel->topic = *topic;
    channel->rest.fire = end_rest;
    list_init(&channel->watchers);
    list_init(&channel->unread_link);
    list_append(&feed->channels, &channel->link);
    channel->next_in_bucket = bucket->first;
    bucket->first = channel;
    return channel;
}

static void release_if_unused(struct channel *channel)
{
    if (!list_is_empty(&channel->watchers) || channel->reading || channel->showing)
        return;

    struct bucket *bucket = &channel->feed->buckets[bucket_of(&channel->topic)];
    struct channel *before = bucket->first;
    if (before == channel) {
        bucket->first = channel->next_in_bucket;
    } else {
        while (before->next_in_bucket != channel)
            before = before->next_in_bucket;
        before->next_in_bucket = channel->next_in_bucket;
    }
    list_remove(&channel->link);
    list_remove(&channel->unread_link);
    loop_stop_timer(channel->feed->loop, &channel->rest);
    free(channel->kept);
    free(channel);
}

/*
 * A read may be older than a watcher, and so older than what its client already knows. A new
 * watcher is therefore shown only a change, or a read that started after it came.
 */
static void show(struct channel *channel, const struct topic_state *state, bool from_read)
{
    bool tagged = state->version == 0;
    uint64_t edition = tagged ? text_hash(state->tag, sizeof state->tag) : (uint64_t)state->version;
    struct snapshot snapshot = {.topic = &channel->topic, .state = state};
    channel->version = MAX(channel->version, state->version);
    channel->showing = true;
    LIST_EACH (link, &channel->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        if (from_read && watcher->read == READ_WANTED)
            continue;
        bool asked = from_read && watcher->read == READ_UNDER_WAY;
        if (!tagged && edition < watcher->shown)
            continue;
        bool wanted_recheck = watcher->wants_recheck;
        watcher->wants_recheck = false;
        if (edition == watcher->shown && !asked) {
            if (wanted_recheck)
                watcher->recheck(watcher, state);
            continue;
        }
        watcher->read = READ_NOT_WANTED;
        watcher->shown = edition;
        watcher->show(watcher, &snapshot);
    }
    channel->showing = false;
    snapshot_finish(&snapshot);
}

static void show_failure(struct channel *channel, const struct failure *failure)
{
    channel->showing = true;
    LIST_EACH (link, &channel->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        if (watcher->read == READ_UNDER_WAY) {
            watcher->read = READ_NOT_WANTED;
            watcher->fail(watcher, failure);
        }
    }
    channel->showing = false;
}

static const struct failure *keep_failure(struct read *read, enum error error)
{
    if (error == OK)
        return NULL;
    struct failure *failure = arena_alloc(&read->arena, sizeof *failure);
    failure_keep(failure, error);
    return failure;
}

static void fail_all(struct read *read, enum error error)
{
    const struct failure *failure = keep_failure(read, error);
    for (size_t i = 0; i < read->ids.count; i++)
        read->failures[i] = failure;
}

static void run_read(struct job *job, void *db)
{
    struct read *read = CONTAINER_OF(job, struct read, job);
    const struct topic_type *type = topic_list_type(read->kind);
    read->started_ms = clock_now_ms();
    if (read->ids.count > 1)
        fail_all(read, type->read_many(db, &read->arena, &read->ids, read->states));
    for (size_t i = 0; i < read->ids.count; i++) {
        if (!read->failures[i] && !read->states[i].value)
            read->failures[i] =
                keep_failure(read, type->read(db, &read->arena, read->ids.at[i], &read->states[i]));
    }
    loop_post(read->feed->loop, &read->task);
}

static void add_to_read(struct read *read, struct channel *channel)
{
    channel->stale = channel->wanted = false;
    channel->reading = true;
    LIST_EACH (link, &channel->watchers) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, link);
        if (watcher->read == READ_WANTED)
            watcher->read = READ_UNDER_WAY;
    }
    read->channels[read->ids.count] = channel;
    read->ids.at[read->ids.count++] = channel->topic.id;
}

static void finish_read(struct task *task);

static void start_read(struct feed *feed, enum topic_kind kind, size_t max_count)
{
    struct read *read = memory_alloc(sizeof *read);
    *read = (struct read){.job.run = run_read, .task.run = finish_read, .feed = feed, .kind = kind};
    read->ids.at = arena_alloc(&read->arena, max_count * sizeof(const char *));
    read->channels = arena_alloc(&read->arena, max_count * sizeof(struct channel *));
    read->states = arena_alloc(&read->arena, max_count * sizeof *read->states);
    read->failures = arena_alloc(&read->arena, max_count * sizeof(struct failure *));

    struct read_queue *queue = &feed->queues[kind];
    while (read->ids.count < max_count && !list_is_empty(&queue->unread))
        add_to_read(read, CONTAINER_OF(list_take(&queue->unread), struct channel, unread_link));
    queue->under_way++;
    enum error error = service_submit(feed->service, LANE_DATABASE, &read->job);
    if (error != OK) {
        fail_all(read, error);
        loop_post(feed->loop, &read->task);
    }
}

static void start_reads(struct feed *feed, enum topic_kind kind)
{
    const struct read_queue *queue = &feed->queues[kind];
    bool batched = topic_list_type(kind)->read_many != NULL;
    while (queue->under_way < (batched ? MAX_BATCH_READS : MAX_SINGLE_READS) &&
           !list_is_empty(&queue->unread))
        start_read(feed, kind, batched ? MAX_BATCH : 1);
}

static void end_turn(struct timer *timer)
{
    struct feed *feed = CONTAINER_OF(timer, struct feed, end_of_turn);
    for (int kind = 0; kind < TOPIC_KIND_COUNT; kind++)
        start_reads(feed, (enum topic_kind)kind);
}

static void queue_if_due(struct channel *channel)
{
    bool due = channel->stale && (channel->wanted || !channel->resting);
    if (due && !channel->reading && list_is_empty(&channel->unread_link)) {
        struct feed *feed = channel->feed;
        list_append(&feed->queues[channel->topic.kind].unread, &channel->unread_link);
        loop_start_timer(feed->loop, &feed->end_of_turn, 0);
    }
}

static void mark_stale(struct channel *channel)
{
    channel->stale = true;
    queue_if_due(channel);
}

static void rest(struct channel *channel, int64_t duration_ms)
{
    channel->resting = true;
    loop_start_timer(channel->feed->loop, &channel->rest, duration_ms);
}

static void end_rest(struct timer *timer)
{
    struct channel *channel = CONTAINER_OF(timer, struct channel, rest);
    channel->resting = false;
    queue_if_due(channel);
}

static void finish_channel(const struct read *read, size_t index)
{
    struct channel *channel = read->channels[index];
    const struct topic_type *type = topic_list_type(read->kind);
    if (read->failures[index]) {
        show_failure(channel, read->failures[index]);
        channel->stale = true;
        rest(channel, RETRY_MS);
    } else {
        show(channel, &read->states[index], true);
        free(channel->kept);
        channel->kept = type->keep ? type->keep(&read->states[index]) : NULL;
        int64_t took_ms = clock_now_ms() - read->started_ms;
        if (type->rest_ms > 0)
            rest(channel, MIN(type->rest_ms + REST_PER_READ_TIME * took_ms, MAX_REST_MS));
    }
    channel->reading = false;
    queue_if_due(channel);
    release_if_unused(channel);
}

static void finish_read(struct task *task)
{
    struct read *read = CONTAINER_OF(task, struct read, task);
    for (size_t i = 0; i < read->ids.count; i++)
        finish_channel(read, i);
    read->feed->queues[read->kind].under_way--;
    start_reads(read->feed, read->kind);
    arena_finish(&read->arena);
    free(read);
}

struct feed *feed_create(struct loop *loop, struct service *service)
{
    struct feed *feed = memory_alloc(sizeof *feed);
    feed->loop = loop;
    feed->service = service;
    feed->end_of_turn.fire = end_turn;
    list_init(&feed->channels);
    for (int kind = 0; kind < TOPIC_KIND_COUNT; kind++)
        list_init(&feed->queues[kind].unread);
    return feed;
}

void feed_destroy(struct feed *feed)
{
    loop_stop_timer(feed->loop, &feed->end_of_turn);
    free(feed);
}

void feed_watch(struct feed *feed, const struct topic *topic, struct watcher *watcher)
{
    struct channel *channel = find_channel(feed, topic);
    watcher->channel = channel ? channel : create_channel(feed, topic);
    watcher->shown = 0;
    list_append(&watcher->channel->watchers, &watcher->link);
    feed_reread(watcher);
}

void feed_unwatch(struct watcher *watcher)
{
    list_remove(&watcher->link);
    release_if_unused(watcher->channel);
}

void feed_reread(struct watcher *watcher)
{
    watcher->read = READ_WANTED;
    watcher->channel->wanted = true;
    mark_stale(watcher->channel);
}

void feed_recheck(struct watcher *watcher)
{
    watcher->wants_recheck = true;
    mark_stale(watcher->channel);
}

void feed_reread_all(struct feed *feed)
{
    LIST_EACH (channel_link, &feed->channels) {
        struct channel *channel = CONTAINER_OF(channel_link, struct channel, link);
        channel->wanted = true;
        LIST_EACH (link, &channel->watchers)
            CONTAINER_OF(link, struct watcher, link)->read = READ_WANTED;
    }
    feed_catch_up(feed);
}

bool feed_may_be_watched(const struct feed *feed, const struct topic *topic)
{
    return feed->buckets[bucket_of(topic)].first != NULL;
}

void feed_publish(struct feed *feed, const struct topic *topic, const struct topic_state *state)
{
    struct channel *channel = find_channel(feed, topic);
    if (channel) {
        show(channel, state, false);
        release_if_unused(channel);
    }
}

void feed_amend(struct feed *feed, const struct topic *topic, const struct game *game)
{
    struct channel *channel = find_channel(feed, topic);
    if (!channel)
        return;

    struct arena arena = {0};
    struct topic_state state = {0};
    bool is_current = channel->kept && !channel->stale && !channel->reading;
    if (is_current && topic_list_type(topic->kind)->amend(channel->kept, game, &arena, &state))
        show(channel, &state, false);
    else
        mark_stale(channel);
    arena_finish(&arena);
    release_if_unused(channel);
}

void feed_announce(struct feed *feed, const struct topic *topic, int version)
{
    struct channel *channel = find_channel(feed, topic);
    if (channel && (version == 0 || version > channel->version))
        mark_stale(channel);
}

void feed_catch_up(struct feed *feed)
{
    LIST_EACH (link, &feed->channels)
        mark_stale(CONTAINER_OF(link, struct channel, link));
}
