#include "api/live/relay.h"

#include "api/live/feed.h"
#include "api/live/sockets.h"

struct event {
    struct task task;
    struct api *api;
};

struct game_event {
    struct event event;
    struct game game;
};

struct topics_event {
    struct event event;
    size_t count;
    struct topic_change changes[];
};

struct sign_out_event {
    struct event event;
    int64_t player_id;
};

static void post(struct api *api, struct event *event, void (*deliver)(struct task *))
{
    *event = (struct event){.task.run = deliver, .api = api};
    loop_post(api->loop, &event->task);
}

static struct topic inbox_of(const struct game *game, enum mark mark)
{
    return topic_of_player(TOPIC_INBOX, game->players[mark].id);
}

static void deliver_game(struct task *task)
{
    struct game_event *changed = CONTAINER_OF(task, struct game_event, event.task);
    struct feed *feed = changed->event.api->feed;
    const struct game *game = &changed->game;
    struct topic topic = topic_of(TOPIC_GAME, game->id);
    struct topic_state state = topic_state_of_game(game);
    feed_publish(feed, &topic, &state);
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        struct topic inbox = inbox_of(game, mark);
        feed_amend(feed, &inbox, game);
    }
    free(changed);
}

static bool may_be_watched(const struct feed *feed, const struct game *game)
{
    struct topic topics[] = {topic_of(TOPIC_GAME, game->id), inbox_of(game, MARK_X),
                             inbox_of(game, MARK_O)};
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        if (feed_may_be_watched(feed, &topics[i]))
            return true;
    }
    return false;
}

static void on_changed(void *context, const struct game *game)
{
    struct api *api = context;
    if (!may_be_watched(api->feed, game))
        return;
    struct game_event *changed = memory_resize(NULL, sizeof *changed); /* large, so not zeroed */
    changed->game = *game;
    post(api, &changed->event, deliver_game);
}

static void deliver_topics(struct task *task)
{
    struct topics_event *announced = CONTAINER_OF(task, struct topics_event, event.task);
    for (size_t i = 0; i < announced->count; i++) {
        const struct topic_change *change = &announced->changes[i];
        feed_announce(announced->event.api->feed, &change->topic, change->version);
    }
    free(announced);
}

static void on_announced(void *context, const struct topic_changes *changes)
{
    struct api *api = context;
    struct topics_event *announced = NULL;
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->at[i].is_implied || !feed_may_be_watched(api->feed, &changes->at[i].topic))
            continue;
        if (!announced)
            announced = memory_alloc(sizeof *announced + changes->count * sizeof *changes->at);
        announced->changes[announced->count++] = changes->at[i];
    }
    if (announced)
        post(api, &announced->event, deliver_topics);
}

static void deliver_sign_out(struct task *task)
{
    struct sign_out_event *signed_out = CONTAINER_OF(task, struct sign_out_event, event.task);
    sockets_recheck(signed_out->event.api->sockets, signed_out->player_id);
    free(signed_out);
}

static void on_signed_out(void *api, int64_t player_id)
{
    struct sign_out_event *signed_out = memory_alloc(sizeof *signed_out);
    signed_out->player_id = player_id;
    post(api, &signed_out->event, deliver_sign_out);
}

static void deliver_lost_track(struct task *task)
{
    struct event *event = CONTAINER_OF(task, struct event, task);
    feed_catch_up(event->api->feed);
    sockets_recheck(event->api->sockets, EVERY_PLAYER);
    free(event);
}

static void on_lost_track(void *api)
{
    post(api, memory_alloc(sizeof(struct event)), deliver_lost_track);
}

struct service_events relay_events(struct api *api)
{
    return (struct service_events){
        .changed = on_changed,
        .announced = on_announced,
        .signed_out = on_signed_out,
        .lost_track = on_lost_track,
        .context = api,
    };
}
