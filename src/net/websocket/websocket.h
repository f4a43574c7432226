/*
 * WebSockets that carry text, on the loop's thread. Pings, dead peers and bad frames are dealt with
 * here. No function calls a handler before it returns.
 */
#pragma once

#include "base/list.h"
#include "base/shared_text.h"
#include "net/websocket/handshake.h"

enum {
    WEBSOCKET_GOING_AWAY = 1001,
    WEBSOCKET_POLICY_VIOLATION = 1008,
    WEBSOCKET_TOO_BIG = 1009
};

struct websocket;

/* Where the newest state of one thing waits while the client is behind. Start with it zeroed. */
struct websocket_slot {
    struct list link;
    struct shared_text *text;
};

struct websocket_handlers {
    /* `text` is valid UTF-8, is followed by a NUL, and is borrowed. */
    void (*message)(void *context, const char *text, size_t length);

    /* A message is over HTTP_MAX_BODY. What this sends goes out before the socket closes. */
    void (*oversized)(void *context);

    /* Called exactly once, and last. The socket is gone. */
    void (*closed)(void *context);
};

/* Answers and ends an exchange that passed handshake_check. The socket can be sent to at once. */
struct websocket *websocket_accept(struct http_exchange *exchange,
                                   const struct websocket_handlers *handlers, void *context);

/* Holds `text`, and sends it unless a newer state takes its slot while the client is behind. */
void websocket_send_state(struct websocket *socket, struct websocket_slot *slot,
                          struct shared_text *text);

/* Drops the state that waits in a slot, if any. Call it before freeing the slot. */
void websocket_slot_clear(struct websocket_slot *slot);

/* Holds `text`, and sends it in order. A client that lets too many of these wait is dropped. */
void websocket_send(struct websocket *socket, struct shared_text *text);

/* While paused it delivers no message, and what the client sends waits in the kernel. */
void websocket_pause(struct websocket *socket, bool paused);

/* The time from a ping to its pong, smoothed, or 0 until the first pong. The client can inflate it.
 */
int websocket_round_trip_ms(const struct websocket *socket);

/* Sends the first ping now, if none has been sent. */
void websocket_measure_round_trip(struct websocket *socket);

/* Pings five times as often, so that a dead client is noticed sooner. It must answer as soon. */
void websocket_ping_eagerly(struct websocket *socket);

/* Sends what waits, except in slots, and then closes with `code`. It delivers no more messages. */
void websocket_close(struct websocket *socket, int code);

/* For this folder: closes each of a server's WebSockets, and ends it at once. */
void websocket_end_all(struct http_server *server);
