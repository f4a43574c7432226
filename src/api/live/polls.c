/* Reading a game, at once or by a long poll, which holds no thread and no database connection. */
#include "api/live/feed.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_text.h"
#include "game/timing.h"
#include "store/games/games.h"

enum {
    DEFAULT_WAIT_S = 25,
    MAX_WAIT_S = 55,
    MAX_LONG_POLLS = 20000,
    ANY_VERSION = -1
};

struct poll {
    struct request *request;
    struct watcher watcher;
    struct timer timer;
    bool wants_text;

    /* What it waits for. */
    int after_version;
    enum mark turn; /* or MARK_NONE */

    bool is_long;
    bool waiting; /* it has seen the game, and that was not enough */
    bool expired;
};

static bool is_satisfied(const struct poll *poll, const struct game *game)
{
    bool has_turn = poll->turn == MARK_NONE || game_turn(game) == poll->turn || !game_is_open(game);
    return game->version > poll->after_version && has_turn;
}

static void end(struct poll *poll, enum error error)
{
    struct api *api = poll->request->api;
    api->long_polls -= poll->waiting;
    loop_stop_timer(api->loop, &poll->timer);
    feed_unwatch(&poll->watcher);
    request_resume(poll->request, error);
}

static enum error reply_news(const struct poll *poll, struct news *news)
{
    struct request *request = poll->request;
    struct buffer body = {0};
    if (poll->wants_text) {
        view_game_text(news->game, request->origin, &body);
    } else {
        size_t length;
        const char *json = news_json(news, request->origin, &length);
        buffer_add(&body, json, length);
        buffer_add_char(&body, '\n');
    }
    TRY(reply_buffer(request, HTTP_OK, poll->wants_text ? TYPE_TEXT : TYPE_JSON, &body));

    /* A running clock makes every reply differ. */
    if (timing_running(news->game) == MARK_NONE)
        reply_tag(request, !poll->is_long);
    return OK;
}

static void show(struct watcher *watcher, struct news *news)
{
    struct poll *poll = CONTAINER_OF(watcher, struct poll, watcher);
    struct api *api = poll->request->api;
    if (poll->expired || api->draining || is_satisfied(poll, news->game)) {
        end(poll, reply_news(poll, news));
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

/* The game is read once more, since the clocks in the reply must be those of that moment. */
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

static enum error read_query(struct request *request, struct poll *poll, int *wait_s)
{
    static const char *const marks[] = {[MARK_X] = "x", [MARK_O] = "o"};
    int turn = MARK_NONE;
    poll->after_version = ANY_VERSION;
    *wait_s = DEFAULT_WAIT_S;
    TRY(request_query_int(request, "after", 0, INT32_MAX, &poll->after_version));
    TRY(request_query_choice(request, "turn", marks, COUNT_OF(marks), &turn));
    TRY(request_query_int(request, "wait", 0, MAX_WAIT_S, wait_s));
    poll->turn = (enum mark)turn;
    poll->is_long = poll->after_version != ANY_VERSION || poll->turn != MARK_NONE;
    return request_wants_text(request, &poll->wants_text);
}

/* GET /api/games/{id} */
static enum error polls_get_game(struct request *request)
{
    struct poll *poll = arena_alloc(&request->arena, sizeof *poll);
    int wait_s;
    TRY(read_query(request, poll, &wait_s));
    if (!game_id_is_valid(request->subject))
        return games_not_found(request->subject);

    poll->request = request;
    poll->watcher = (struct watcher){.show = show, .fail = fail};
    poll->timer.fire = time_out;
    feed_watch(request->api->feed, request->subject, &poll->watcher);
    if (poll->is_long) {
        loop_start_timer(request->api->loop, &poll->timer, (int64_t)wait_s * SECOND_MS);
        http_on_hangup(request->exchange, hang_up, poll);
    }
    return request_hold(request);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}", polls_get_game, .place = ON_LOOP},
};

const struct resource resource_polls = {routes, COUNT_OF(routes)};
