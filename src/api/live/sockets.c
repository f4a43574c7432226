#include "api/live/sockets.h"

#include "api/live/feed.h"
#include "api/live/token_checks.h"
#include "api/request/credentials.h"
#include "api/request/json_read.h"
#include "api/request/json_write.h"
#include "api/request/route.h"
#include "api/resources/game_fields.h"
#include "base/text.h"
#include "net/websocket.h"
#include "service/commands/act.h"
#include "store/games/games.h"
#include "store/players/players.h"

enum {
    MAX_MOVES_IN_FLIGHT = 4 /* from one socket, before it is paused */
};

struct sockets {
    struct api *api;
    struct list open;
    struct token_checks *checks;
};

/* It lives until it has closed and its moves are done. */
struct socket {
    struct sockets *sockets;
    struct list link;
    struct websocket *websocket; /* NULL once closed */
    struct watcher watcher;
    int moves_in_flight;

    bool has_token;
    struct token_check check; /* holds the token */
    int64_t player_id;        /* 0 until the token has been found */

    char game_id[GAME_ID_SIZE];
    char origin[];
};

struct socket_move {
    struct act_command act;
    struct task task;
    struct socket *socket;
    cJSON *message; /* holds the move's text */
};

/* Takes `message`. */
static void send_json(struct socket *socket, cJSON *message)
{
    char *json = cJSON_PrintUnformatted(message);
    struct shared_text *text = shared_text_create(json, strlen(json));
    websocket_send(socket->websocket, text);
    shared_text_release(text);
    free(json);
    cJSON_Delete(message);
}

static cJSON *create_message(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", type);
    return message;
}

static void send_error(struct socket *socket, enum error error)
{
    cJSON *message = create_message("error");
    json_add_text(message, "code", error_code(error));
    json_add_text(message, "detail", error_detail());
    send_json(socket, message);
}

static void release_if_unused(struct socket *socket)
{
    if (!socket->websocket && socket->moves_in_flight == 0)
        free(socket);
}

static void show(struct watcher *watcher, struct news *news)
{
    struct socket *socket = CONTAINER_OF(watcher, struct socket, watcher);
    websocket_send_state(socket->websocket, news_message(news, socket->origin));
}

/* The socket stays open, since the feed tries again by itself. */
static void fail(struct watcher *watcher, const struct failure *failure)
{
    send_error(CONTAINER_OF(watcher, struct socket, watcher), failure_raise(failure));
}

static void finish_move(struct task *task)
{
    struct socket_move *move = CONTAINER_OF(task, struct socket_move, task);
    struct socket *socket = move->socket;
    bool was_paused = socket->moves_in_flight-- == MAX_MOVES_IN_FLIGHT;
    if (socket->websocket) {
        if (move->act.command.failure.error != OK)
            send_error(socket, failure_raise(&move->act.command.failure));
        else if (!move->act.command.changed)
            feed_reread(&socket->watcher); /* a repeat makes no news, but deserves an answer */
        if (was_paused)
            websocket_pause(socket->websocket, false);
    }
    cJSON_Delete(move->message);
    free(move);
    release_if_unused(socket);
}

static void move_done(struct command *command)
{
    struct socket_move *move = CONTAINER_OF(command, struct socket_move, act.command);
    loop_post(move->socket->sockets->api->loop, &move->task);
}

/* Takes `*message` if it succeeds. */
static enum error receive_move(struct socket *socket, cJSON **message)
{
    if (!socket->has_token)
        return FAIL(ERR_UNAUTHORIZED, "To move, first send {\"type\":\"auth\",\"token\":TOKEN}.");
    struct action action;
    TRY(json_check_fields(*message, "type move ply"));
    TRY(game_fields_read_move(*message, &action));

    struct socket_move *move = memory_alloc(sizeof *move);
    move->act.command.caller = (struct caller){.kind = CALLER_TOKEN, .token = socket->check.token};
    move->act.action = action;
    move->act.command.type = &command_act;
    move->act.command.done = move_done;
    text_copy(move->act.command.subject, GAME_ID_SIZE, socket->game_id);
    move->task.run = finish_move;
    move->socket = socket;
    move->message = *message;

    enum error error =
        writer_submit(service_writer(socket->sockets->api->service), &move->act.command);
    if (error != OK) {
        free(move);
        return error;
    }
    *message = NULL;
    if (++socket->moves_in_flight == MAX_MOVES_IN_FLIGHT)
        websocket_pause(socket->websocket, true);
    return OK;
}

/* Moves need not wait for the check, since the writer looks up the token of each. */
static enum error receive_auth(struct socket *socket, const cJSON *message)
{
    const char *token = "";
    TRY(json_check_fields(message, "type token"));
    TRY(json_require(message, "token"));
    TRY(json_read_text(message, "token", &token));

    socket->has_token = true;
    socket->player_id = 0;
    socket->check.token = secret_hash(token);
    token_checks_ask(socket->sockets->checks, &socket->check);
    return OK;
}

static enum error receive(struct socket *socket, cJSON **message)
{
    enum {
        MOVE,
        AUTH,
        PING
    };
    static const char *const types[] = {[MOVE] = "move", [AUTH] = "auth", [PING] = "ping"};
    int type = PING;
    TRY(json_require(*message, "type"));
    TRY(json_read_choice(*message, "type", types, COUNT_OF(types), &type));
    if (type == MOVE)
        return receive_move(socket, message);
    if (type == AUTH)
        return receive_auth(socket, *message);

    TRY(json_check_fields(*message, "type"));
    send_json(socket, create_message("pong"));
    return OK;
}

static void on_message(void *context, const char *text, size_t length)
{
    cJSON *message = NULL;
    enum error error = json_parse_object(text, length, &message);
    if (error == OK)
        error = receive(context, &message);
    if (error != OK)
        send_error(context, error);
    cJSON_Delete(message);
}

static void on_oversized(void *context)
{
    send_error(context,
               FAIL(ERR_TOO_LARGE, "A message can have at most %d KiB.", HTTP_MAX_BODY / 1024));
}

static void on_closed(void *context)
{
    struct socket *socket = context;
    socket->websocket = NULL;
    list_remove(&socket->link);
    token_check_cancel(&socket->check);
    feed_unwatch(&socket->watcher);
    release_if_unused(socket);
}

/* A token that was never right leaves a spectator. One that has been ended closes the socket. */
static void token_checked(struct token_check *check, int64_t player_id)
{
    struct socket *socket = CONTAINER_OF(check, struct socket, check);
    if (player_id == 0) {
        socket->has_token = false;
        send_error(socket, players_unknown_token());
        if (socket->player_id != 0)
            websocket_close(socket->websocket, WEBSOCKET_POLICY_VIOLATION);
    }
    socket->player_id = player_id;
}

static void upgrade(struct request *request)
{
    static const struct websocket_handlers handlers = {on_message, on_oversized, on_closed};
    const struct caller *caller = request->state;
    struct api *api = request->api;

    size_t origin_size = strlen(request->origin) + 1;
    struct socket *socket = memory_alloc(sizeof *socket + origin_size);
    socket->sockets = api->sockets;
    socket->watcher = (struct watcher){.show = show, .fail = fail};
    socket->has_token = caller->player_id != 0;
    socket->player_id = caller->player_id;
    socket->check.token = caller->token;
    token_check_init(&socket->check, token_checked);
    text_copy(socket->game_id, sizeof socket->game_id, request->subject);
    text_copy(socket->origin, origin_size, request->origin);

    socket->websocket = websocket_accept(request->exchange, &handlers, socket);
    list_append(&api->sockets->open, &socket->link);
    feed_watch(api->feed, socket->game_id, &socket->watcher);
    if (api->draining)
        websocket_close(socket->websocket, WEBSOCKET_GOING_AWAY);
}

/* GET /api/games/{id}/ws */
static enum error sockets_open(struct request *request)
{
    struct caller *caller = request->state = arena_alloc(&request->arena, sizeof *caller);
    if (credentials_present(request)) {
        struct player player;
        TRY(credentials_token(request, &caller->token));
        TRY(players_find_by_token(request->db, &caller->token, &player));
        caller->player_id = player.id;
    }

    bool exists;
    TRY(games_exists(request->db, request->subject, &exists));
    if (!exists)
        return games_not_found(request->subject);
    TRY(websocket_check_handshake(request->exchange));
    return request_upgrade(request, upgrade);
}

struct sockets *sockets_create(struct api *api)
{
    struct sockets *sockets = memory_alloc(sizeof *sockets);
    sockets->api = api;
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
    LIST_EACH (link, &sockets->open) {
        struct socket *socket = CONTAINER_OF(link, struct socket, link);
        bool may_be_theirs = socket->player_id == player_id || socket->player_id == 0;
        if (socket->has_token && (may_be_theirs || player_id == EVERY_PLAYER))
            token_checks_ask(sockets->checks, &socket->check);
    }
}

void sockets_close_all(struct sockets *sockets)
{
    LIST_EACH (link, &sockets->open)
        websocket_close(CONTAINER_OF(link, struct socket, link)->websocket, WEBSOCKET_GOING_AWAY);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}/ws", sockets_open, .place = ON_DATABASE},
};

const struct resource resource_sockets = {routes, COUNT_OF(routes)};
