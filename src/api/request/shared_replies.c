#include "api/request/shared_replies.h"

#include "api/request/runner.h"
#include "base/text.h"

enum {
    MAX_KEYS_SEARCHED = 64 /* so that many different requests do not slow the loop */
};

/* One request's part. The one that runs the step is the leader, and holds the others. */
struct sharer {
    struct request *request;
    const char *key;
    handler *step;
    int own_headers;       /* how many it had before the step: they are its caller's alone */
    struct list link;      /* in the api's list of leaders, or in one of a leader's lists */
    struct list followers; /* they came before the step began, and get its reply */
    struct list latecomers;
};

static struct sharer *find_leader(struct api *api, const char *key)
{
    int searched = 0;
    LIST_EACH (link, &api->reply_leaders) {
        struct sharer *leader = CONTAINER_OF(link, struct sharer, link);
        if (text_equal(leader->key, key))
            return leader;
        if (++searched == MAX_KEYS_SEARCHED)
            break;
    }
    return NULL;
}

static void pass_on(void *context);

static enum error lead(struct sharer *leader)
{
    struct request *request = leader->request;
    leader->own_headers = request->reply.header_count;
    list_append(&request->api->reply_leaders, &leader->link);
    runner_on_finish(request, pass_on, leader);
    return request_continue(request, ON_DATABASE, leader->step);
}

/* The follower's reply is sent at once, so it can borrow the leader's texts. */
static void answer_follower(const struct sharer *leader, struct request *follower)
{
    const struct http_reply *reply = &leader->request->reply;
    follower->reply.status = reply->status;
    follower->reply.body = reply->body;
    follower->reply.body_length = reply->body_length;
    for (int i = leader->own_headers; i < reply->header_count; i++)
        http_reply_add_header(&follower->reply, reply->headers[i].name, reply->headers[i].value);
    runner_resume(follower, failure_raise(&leader->request->failure));
}

static void pass_on(void *context)
{
    struct sharer *leader = context;
    list_remove(&leader->link);
    while (!list_is_empty(&leader->followers)) {
        struct sharer *follower = CONTAINER_OF(list_take(&leader->followers), struct sharer, link);
        answer_follower(leader, follower->request);
    }
    if (list_is_empty(&leader->latecomers))
        return;

    struct sharer *next = CONTAINER_OF(list_take(&leader->latecomers), struct sharer, link);
    while (!list_is_empty(&leader->latecomers))
        list_append(&next->followers, list_take(&leader->latecomers));
    runner_resume(next->request, lead(next));
}

enum error shared_replies_join(struct request *request, const char *key, handler *step)
{
    struct sharer *sharer = arena_alloc(&request->arena, sizeof *sharer);
    *sharer = (struct sharer){.request = request, .key = key, .step = step};
    list_init(&sharer->followers);
    list_init(&sharer->latecomers);

    struct sharer *leader = find_leader(request->api, key);
    if (!leader)
        return lead(sharer);
    list_append(&leader->latecomers, &sharer->link);
    return request_hold(request);
}
