/* The client at the far end of one WebSocket: who it is, and how to send to it. On the loop. */
#pragma once

#include "api/live/token_checks.h"
#include "api/request/request.h"
#include "net/websocket/websocket.h"
#include "store/db/topic.h"

/* It lives until its socket has closed and its moves are done. */
struct client {
    struct api *api;
    struct list link;
    struct websocket *websocket; /* NULL once closed */
    struct list subscriptions;
    int subscription_count;
    int moves_in_flight;

    bool is_browser; /* it came with the cookie */
    bool hidden;     /* it is a page that nobody is looking at */

    bool has_token;
    struct token_check check; /* holds the token */
    int64_t player_id;        /* 0 until the token has been found */

    char game_id[GAME_ID_SIZE]; /* empty, unless it is one game's own socket */
    char origin[];
};

/* Whether it came by /api/ws, where messages name their topics. */
bool client_names_topics(const struct client *client);

cJSON *client_create_message(const char *type);

/* Takes `message`. */
void client_send(struct client *client, cJSON *message);

/* `topic` and `request`, the type of the refused message, may be NULL. */
void client_send_error(struct client *client, enum error error, const char *topic,
                       const char *request);

/* Frees it, once it has closed and its moves are done. */
void client_release_if_unused(struct client *client);
