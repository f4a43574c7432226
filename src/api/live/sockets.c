#include "api/live/sockets.h"

#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/live/socket_moves.h"
#include "api/live/socket_topics.h"
#include "api/live/topic_list.h"
#include "api/request/credentials.h"
#include "api/request/route.h"
#include "base/text.h"
#include "store/players/players.h"

enum message_type {
    MESSAGE_MOVE,
    MESSAGE_AUTH,
    MESSAGE_PING,
    MESSAGE_SUBSCRIBE, /* this and the rest are only for /api/ws */
    MESSAGE_UNSUBSCRIBE,
    MESSAGE_VISIBILITY,
    MESSAGE_TYPE_COUNT
};

static const char *const message_types[] = {
    "move", "auth", "ping", "subscribe", "unsubscribe", "visibility",
};

struct sockets {
    struct list open;
    struct token_checks *checks;
    atomic_uint sign_outs; /* the calls of sockets_recheck so far; workers read it */
};

/* What a worker found out about the client that asks for a socket. */
struct handshake {
    struct token_hash token;
    struct player player; /* nobody, without a token */
    unsigned sign_outs;   /* as of before the token was looked up */
};

/* Moves need not wait for the check, since the writer looks up the token of each. */
static enum error receive_auth(struct client *client, const cJSON *message)
{
    const char *token = "";
    TRY(json_check_fields(message, "type token"));
    TRY(json_require(message, "token"));
    TRY(json_read_text(message, "token", &token));

    client->has_token = true;
    client->player_id = 0;
    client->check.token = secret_hash(token);
    token_checks_ask(client->api->sockets->checks, &client->check);
    socket_topics_change_player(client);
    return OK;
}

static enum error receive_ping(struct client *client, const cJSON *message)
{
    TRY(json_check_fields(message, "type"));
    cJSON *pong = client_create_message("pong");
    if (!service_is_ready(client->api->service))
        cJSON_AddFalseToObject(pong, "ready");
    client_send(client, pong);
    return OK;
}

static enum error receive_visibility(struct client *client, const cJSON *message)
{
    bool hidden = false;
    TRY(json_check_fields(message, "type hidden"));
    TRY(json_require(message, "hidden"));
    TRY(json_read_bool(message, "hidden", &hidden));
    socket_topics_set_hidden(client, hidden);
    return OK;
}

/* Sets `name` as soon as it is known, so that a refusal can give it. */
static enum error read_topic(const cJSON *message, const char **name, struct topic *topic)
{
    TRY(json_require(message, "topic"));
    TRY(json_read_text(message, "topic", name));
    TRY(json_check_fields(message, "type topic"));
    return topic_list_parse(*name, topic);
}

static void receive_subscription(struct client *client, const cJSON *message, int type)
{
    const char *name = NULL;
    struct topic topic;
    enum error error = read_topic(message, &name, &topic);
    if (error == OK && type == MESSAGE_SUBSCRIBE)
        error = socket_topics_add(client, &topic);
    else if (error == OK)
        socket_topics_remove(client, &topic);
    if (error != OK)
        client_send_error(client, error, name, message_types[type]);
}

/* It may take `*message`. */
static enum error receive(struct client *client, cJSON **message)
{
    int type = MESSAGE_PING;
    int known = client_names_topics(client) ? MESSAGE_TYPE_COUNT : MESSAGE_SUBSCRIBE;
    TRY(json_require(*message, "type"));
    TRY(json_read_choice(*message, "type", message_types, known, &type));
    switch (type) {
    case MESSAGE_AUTH:
        return receive_auth(client, *message);
    case MESSAGE_PING:
        return receive_ping(client, *message);
    case MESSAGE_VISIBILITY:
        return receive_visibility(client, *message);
    case MESSAGE_MOVE:
        socket_moves_receive(client, *message);
        *message = NULL;
        return OK;
    default:
        receive_subscription(client, *message, type);
        return OK;
    }
}

static void on_message(void *client, const char *text, size_t length)
{
    cJSON *message = NULL;
    enum error error = json_parse_object(text, length, &message);
    if (error == OK)
        error = receive(client, &message);
    if (error != OK)
        client_send_error(client, error, NULL, NULL);
    cJSON_Delete(message);
}

static void on_oversized(void *client)
{
    enum error error =
        FAIL(ERR_TOO_LARGE, "A message can have at most %d KiB.", HTTP_MAX_BODY / 1024);
    client_send_error(client, error, NULL, NULL);
}

static void on_closed(void *context)
{
    struct client *client = context;
    client->websocket = NULL;
    list_remove(&client->link);
    token_check_cancel(&client->check);
    socket_topics_remove_all(client);
    client_release_if_unused(client);
}

/* A token that was never right leaves a spectator. One that has been ended closes the socket. */
static void token_checked(struct token_check *check, int64_t player_id)
{
    struct client *client = CONTAINER_OF(check, struct client, check);
    bool is_first_check = client->player_id == 0;
    client->player_id = player_id;
    if (player_id == 0) {
        client->has_token = false;
        client_send_error(client, players_unknown_token(), NULL, NULL);
    }
    if (is_first_check)
        socket_topics_change_player(client);
    else if (player_id == 0)
        websocket_close(client->websocket, WEBSOCKET_POLICY_VIOLATION);
}

static void upgrade(struct request *request)
{
    static const struct websocket_handlers handlers = {on_message, on_oversized, on_closed};
    const struct handshake *handshake = request->state;
    struct api *api = request->api;

    size_t origin_size = strlen(request->origin) + 1;
    struct client *client = memory_alloc(sizeof *client + origin_size);
    client->api = api;
    client->is_browser = request->relied_on_cookie;
    client->has_token = handshake->player.id != 0;
    client->player_id = handshake->player.id;
    client->check.token = handshake->token;
    token_check_init(&client->check, token_checked);
    list_init(&client->subscriptions);
    text_copy(client->origin, origin_size, request->origin);
    client->websocket = websocket_accept(request->exchange, &handlers, client);
    list_append(&api->sockets->open, &client->link);

    if (request->subject) {
        struct topic game = topic_of(TOPIC_GAME, request->subject);
        text_copy(client->game_id, sizeof client->game_id, request->subject);
        (void)socket_topics_add(client, &game); /* a first subscription to a game cannot fail */
    }
    /* The token may have ended since it was looked up, before this socket could hear of it. */
    if (client->has_token && handshake->sign_outs != api->sockets->sign_outs)
        token_checks_ask(api->sockets->checks, &client->check);
    if (api->draining)
        websocket_close(client->websocket, WEBSOCKET_GOING_AWAY);
}

/* GET /api/ws and /api/games/{id}/ws */
static enum error sockets_open(struct request *request)
{
    struct handshake *handshake = request->state = arena_alloc(&request->arena, sizeof *handshake);
    handshake->sign_outs = request->api->sockets->sign_outs;
    if (credentials_present(request)) {
        TRY(credentials_token(request, &handshake->token));
        TRY(games_find_visitor(request->db, request->subject, &handshake->token,
                               &handshake->player));
    } else if (request->subject) {
        TRY(games_check_exists(request->db, request->subject));
    }
    TRY(handshake_check(request->exchange));
    return request_upgrade(request, upgrade);
}

struct sockets *sockets_create(struct api *api)
{
    struct sockets *sockets = memory_alloc(sizeof *sockets);
    sockets->checks = token_checks_create(api->loop, api->service);
    list_init(&sockets->open);
    return sockets;
}

void sockets_destroy(struct sockets *sockets)
{
    token_checks_destroy(sockets->checks);
    free(sockets);
}

void sockets_recheck(struct sockets *sockets, int64_t player_id)
{
    sockets->sign_outs++;
    LIST_EACH (link, &sockets->open) {
        struct client *client = CONTAINER_OF(link, struct client, link);
        bool may_be_theirs = client->player_id == player_id || client->player_id == 0;
        if (client->has_token && (may_be_theirs || player_id == EVERY_PLAYER))
            token_checks_ask(sockets->checks, &client->check);
    }
}

void sockets_close_all(struct sockets *sockets)
{
    LIST_EACH (link, &sockets->open)
        websocket_close(CONTAINER_OF(link, struct client, link)->websocket, WEBSOCKET_GOING_AWAY);
}

static const struct route routes[] = {
    {"GET", "/api/ws", sockets_open, .place = ON_DATABASE},
    {"GET", "/api/games/{id}/ws", sockets_open, .place = ON_DATABASE},
};

const struct resource resource_sockets = {routes, COUNT_OF(routes)};
