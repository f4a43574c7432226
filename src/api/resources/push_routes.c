/* The handlers by which a browser asks for notifications, or stops them. */
#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "push/push_hosts.h"
#include "store/push/subscriptions.h"

static enum error read_session(struct request *request, struct token_hash *token)
{
    struct player player;
    TRY(credentials_player(request, &player));
    return credentials_token(request, token);
}

/* GET /api/me/push */
static enum error push_get(struct request *request)
{
    struct token_hash token;
    const char *endpoint;
    TRY(read_session(request, &token));
    TRY(subscriptions_find(request->db, &request->arena, &token, &endpoint));

    struct buffer key_text = {0};
    if (request->api->config.push_hosts) {
        struct push_key key;
        TRY(subscriptions_site_key(request->db, &key));
        push_add_base64(&key_text, key.public_key, sizeof key.public_key);
    }
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "key", key_text.data);
    json_add_text(view, "endpoint", endpoint);
    buffer_finish(&key_text);
    return reply_json(request, HTTP_OK, view);
}

static enum error read_required(const cJSON *object, const char *name, const char **text)
{
    TRY(json_require(object, name));
    return json_read_text(object, name, text);
}

/* PUT /api/me/push */
static enum error push_put(struct request *request)
{
    struct token_hash token;
    TRY(read_session(request, &token));
    const char *hosts = request->api->config.push_hosts;
    if (!hosts)
        return FAIL(ERR_NOT_ALLOWED, "This site's operator has turned notifications off.");

    struct subscription subscription = {.site = request->origin};
    TRY(read_required(request->body, "endpoint", &subscription.endpoint));
    TRY(read_required(request->body, "p256dh", &subscription.p256dh));
    TRY(read_required(request->body, "auth", &subscription.auth));

    struct push_reader reader;
    TRY(push_hosts_check(hosts, subscription.endpoint));
    TRY(push_reader_parse(subscription.p256dh, subscription.auth, &reader));
    TRY(subscriptions_put(request->db, &token, &subscription));
    return reply_no_content(request);
}

/* DELETE /api/me/push */
static enum error push_delete(struct request *request)
{
    struct token_hash token;
    TRY(read_session(request, &token));
    TRY(subscriptions_delete(request->db, &token));
    return reply_no_content(request);
}

static const struct route routes[] = {
    {"GET", "/api/me/push", push_get, .place = ON_DATABASE, .needs_token = true},
    {"PUT", "/api/me/push", push_put, .place = ON_DATABASE, .fields = "endpoint p256dh auth",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"DELETE", "/api/me/push", push_delete, .place = ON_DATABASE, .fields = "",
     .needs_token = true},
};

const struct resource resource_push = {routes, COUNT_OF(routes)};
