#include "api/live/polls.h"

#include <stdlib.h>

#include "api/live/feed.h"
#include "api/live/topic_list.h"
#include "api/presence/online.h"
#include "api/presence/presence.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/runner.h"
#include "base/clock.h"
#include "base/text.h"

enum {
    MAX_WAIT_S = 55,
    MAX_LONG_POLLS = 20000,
    ONLINE_GRACE_MS = 5 * SECOND_MS, /* between one long poll and the next */
    ANY_VERSION = -1
};

struct poll {
    struct request *request;
    struct poll_options options;
    struct watcher watcher;
    struct visits visits;
    int64_t online_id; /* the player whom it makes online, or 0 */
    struct timer timer;

    int after_version;
    const char *after_tag; /* or NULL */

    bool is_long;
    bool waiting; /* it has seen the state, and that was not enough */
    bool expired;
};

static bool is_satisfied(const struct poll *poll, const struct topic_state *state)
{
    bool is_new = poll->after_tag ? !text_equal(state->tag, poll->after_tag)
                                  : state->version > poll->after_version;
    return is_new && (!poll->options.accepts || poll->options.accepts(poll->request, state));
}

static void end(struct poll *poll, enum error error)
{
    struct failure failure;
    failure_keep(&failure, error);

    struct api *api = poll->request->api;
    api->long_polls -= poll->waiting;
    poll->waiting = false; /* the client can still hang up, during a further step */
    loop_stop_timer(api->loop, &poll->timer);
    presence_end(&poll->visits);
    if (poll->online_id != 0)
        online_leave(api->online, poll->online_id, ONLINE_GRACE_MS);
    feed_unwatch(&poll->watcher);
    runner_resume(poll->request, failure_raise(&failure));
}

enum error polls_reply_json(struct request *request, struct snapshot *snapshot)
{
    struct buffer body = {0};
    buffer_add_text(&body, snapshot_json(snapshot, request->origin));
    buffer_add_char(&body, '\n');
    return reply_buffer(request, HTTP_OK, TYPE_JSON, &body);
}

static void attend(struct poll *poll, const struct topic_state *state)
{
    struct request *request = poll->request;
    struct token_hash token;
    presence_update(request->api->presence, &poll->visits, state, 0);
    if (poll->is_long && credentials_present(request) && credentials_token(request, &token) == OK)
        presence_note_poll(request->api->presence, state, &token);
}

static void show(struct watcher *watcher, struct snapshot *snapshot)
{
    struct poll *poll = CONTAINER_OF(watcher, struct poll, watcher);
    struct request *request = poll->request;
    struct api *api = request->api;
    attend(poll, snapshot->state);
    if (poll->expired || api->draining || is_satisfied(poll, snapshot->state)) {
        end(poll, poll->options.reply ? poll->options.reply(request, snapshot, poll->is_long)
                                      : polls_reply_json(request, snapshot));
    } else if (!poll->waiting) {
        poll->waiting = true;
        if (++api->long_polls > MAX_LONG_POLLS)
            end(poll, FAIL(ERR_UNAVAILABLE, "Too many requests are waiting; try again shortly."));
    }
}

static void fail(struct watcher *watcher, const struct failure *failure)
{
    end(CONTAINER_OF(watcher, struct poll, watcher), failure_raise(failure));
}

/* The topic is read once more, since the clocks in the reply must be those of that moment. */
static void expire(struct poll *poll)
{
    poll->expired = true;
    if (poll->waiting)
        feed_reread(&poll->watcher);
}

static void time_out(struct timer *timer)
{
    expire(CONTAINER_OF(timer, struct poll, timer));
}

static void hang_up(void *poll)
{
    expire(poll);
}

enum error polls_start(struct request *request, struct topic topic, struct poll_options options)
{
    struct poll *poll = arena_alloc(&request->arena, sizeof *poll);
    *poll = (struct poll){
        .request = request,
        .options = options,
        .watcher = {.show = show, .fail = fail},
        .timer.fire = time_out,
        .after_version = ANY_VERSION,
        .is_long = http_query(request->exchange, "after") || options.accepts,
    };
    if (topic_list_type(topic.kind)->tagged)
        poll->after_tag = http_query(request->exchange, "after");
    else
        TRY(request_query_int(request, "after", 0, INT32_MAX, &poll->after_version));
    int wait_s = request->api->config.default_wait_s;
    TRY(request_query_int(request, "wait", 0, MAX_WAIT_S, &wait_s));

    feed_watch(request->api->feed, &topic, &poll->watcher);
    if (poll->is_long) {
        loop_start_timer(request->api->loop, &poll->timer, (int64_t)wait_s * SECOND_MS);
        http_on_hangup(request->exchange, hang_up, poll);
    }
    if (poll->is_long && topic_list_type(topic.kind)->naming == TOPIC_CALLERS_OWN) {
        poll->online_id = strtoll(topic.id, NULL, 10);
        online_enter(request->api->online, poll->online_id);
    }
    return request_hold(request);
}
