#include "api/live/socket_topics.h"

#include "api/live/feed.h"
#include "api/live/topic_list.h"
#include "api/presence/online.h"
#include "api/presence/presence.h"
#include "base/clock.h"
#include "game/timing.h"

enum {
    MAX_SUBSCRIPTIONS = 100,
    ONLINE_GRACE_MS = SECOND_MS, /* for going from one page to the next */
};

struct subscription {
    struct client *client;
    struct list link;
    struct topic topic;
    bool watching; /* false while the caller's own topic waits for the token to be looked up */
    struct watcher watcher;
    struct websocket_slot slot;
    struct visits visits;
    int64_t online_id; /* the player whom it makes online, or 0 */
};

static bool is_callers_own(const struct topic *topic)
{
    return topic_list_type(topic->kind)->naming == TOPIC_CALLERS_OWN;
}

static enum error needs_token(const struct topic *topic)
{
    return FAIL(ERR_UNAUTHORIZED, "The %s is a player's own: sign the socket in first.",
                topic_list_type(topic->kind)->name);
}

static struct subscription *find(const struct client *client, const struct topic *topic)
{
    LIST_EACH (link, &client->subscriptions) {
        struct subscription *subscription = CONTAINER_OF(link, struct subscription, link);
        if (topic_equal(&subscription->topic, topic))
            return subscription;
    }
    return NULL;
}

static void update_online(struct subscription *subscription)
{
    const struct client *client = subscription->client;
    bool counts = subscription->watching && is_callers_own(&subscription->topic) && !client->hidden;
    int64_t player_id = counts ? client->player_id : 0;
    if (player_id != 0)
        online_enter(client->api->online, player_id);
    if (subscription->online_id != 0)
        online_leave(client->api->online, subscription->online_id, ONLINE_GRACE_MS);
    subscription->online_id = player_id;
}

static void stop_watching(struct subscription *subscription)
{
    if (subscription->watching)
        feed_unwatch(&subscription->watcher);
    subscription->watching = false;
    websocket_slot_clear(&subscription->slot);
    presence_end(&subscription->visits);
    update_online(subscription);
}

static void destroy(struct subscription *subscription)
{
    stop_watching(subscription);
    subscription->client->subscription_count--;
    list_remove(&subscription->link);
    free(subscription);
}

static void send_error(const struct subscription *subscription, enum error error)
{
    char name[TOPIC_NAME_SIZE];
    topic_list_format(&subscription->topic, name);
    client_send_error(subscription->client, error, name, "subscribe");
}

static void attend(struct watcher *watcher, const struct topic_state *state)
{
    struct subscription *subscription = CONTAINER_OF(watcher, struct subscription, watcher);
    struct client *client = subscription->client;
    if (!presence_update(client->api->presence, &subscription->visits, state, client->player_id))
        return;
    /* A browser answers pings even while its page is busy. A program that is thinking may not. */
    if (client->is_browser)
        websocket_ping_eagerly(client->websocket);
    if (timing_has_clock(&state->attended->terms.clock))
        websocket_measure_round_trip(client->websocket);
}

static void show(struct watcher *watcher, struct snapshot *snapshot)
{
    struct subscription *subscription = CONTAINER_OF(watcher, struct subscription, watcher);
    struct client *client = subscription->client;
    websocket_send_state(client->websocket, &subscription->slot,
                         snapshot_message(snapshot, client->origin, client_names_topics(client)));
    attend(watcher, snapshot->state);
}

/* If the fault is the server's, the subscription stays, since the feed tries again by itself. */
static void fail(struct watcher *watcher, const struct failure *failure)
{
    struct subscription *subscription = CONTAINER_OF(watcher, struct subscription, watcher);
    send_error(subscription, failure_raise(failure));
    if (failure->error != ERR_UNAVAILABLE && failure->error != ERR_INTERNAL)
        destroy(subscription);
}

static void start_watching(struct subscription *subscription)
{
    const struct client *client = subscription->client;
    struct topic topic = subscription->topic;
    if (is_callers_own(&topic)) {
        if (client->player_id == 0)
            return;
        topic = topic_of_player(topic.kind, client->player_id);
    }
    subscription->watching = true;
    feed_watch(client->api->feed, &topic, &subscription->watcher);
    update_online(subscription);
}

enum error socket_topics_add(struct client *client, const struct topic *topic)
{
    if (socket_topics_has(client, topic)) {
        socket_topics_resend(client, topic);
        return OK;
    }
    if (is_callers_own(topic) && !client->has_token)
        return needs_token(topic);
    if (client->subscription_count == MAX_SUBSCRIPTIONS)
        return FAIL(ERR_NOT_ALLOWED, "A socket can follow at most %d topics.", MAX_SUBSCRIPTIONS);

    struct subscription *subscription = memory_alloc(sizeof *subscription);
    subscription->client = client;
    subscription->topic = *topic;
    subscription->watcher = (struct watcher){.show = show, .fail = fail, .recheck = attend};
    list_append(&client->subscriptions, &subscription->link);
    client->subscription_count++;
    start_watching(subscription);
    return OK;
}

bool socket_topics_has(const struct client *client, const struct topic *topic)
{
    return find(client, topic) != NULL;
}

void socket_topics_resend(struct client *client, const struct topic *topic)
{
    struct subscription *subscription = find(client, topic);
    if (subscription && subscription->watching)
        feed_reread(&subscription->watcher);
}

void socket_topics_remove(struct client *client, const struct topic *topic)
{
    struct subscription *subscription = find(client, topic);
    if (subscription)
        destroy(subscription);
}

void socket_topics_remove_all(struct client *client)
{
    LIST_EACH (link, &client->subscriptions)
        destroy(CONTAINER_OF(link, struct subscription, link));
}

void socket_topics_change_player(struct client *client)
{
    LIST_EACH (link, &client->subscriptions) {
        struct subscription *subscription = CONTAINER_OF(link, struct subscription, link);
        if (!is_callers_own(&subscription->topic)) {
            presence_end(&subscription->visits);
            if (client->player_id != 0 || !client->has_token)
                feed_recheck(&subscription->watcher);
            continue;
        }
        stop_watching(subscription);
        if (client->has_token) {
            start_watching(subscription);
        } else {
            send_error(subscription, needs_token(&subscription->topic));
            destroy(subscription);
        }
    }
}

void socket_topics_set_hidden(struct client *client, bool hidden)
{
    client->hidden = hidden;
    LIST_EACH (link, &client->subscriptions)
        update_online(CONTAINER_OF(link, struct subscription, link));
}
