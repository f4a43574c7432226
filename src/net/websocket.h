/*
 * WebSockets that carry text, on the loop's thread. Pings, dead peers and bad frames are dealt with
 * here. No function calls a handler before it returns.
 */
#pragma once

#include "base/shared_text.h"
#include "net/http.h"

enum {
    WEBSOCKET_GOING_AWAY = 1001,
    WEBSOCKET_POLICY_VIOLATION = 1008,
    WEBSOCKET_TOO_BIG = 1009
};

struct websocket;

struct websocket_handlers {
    /* `text` is valid UTF-8, is followed by a NUL, and is borrowed. */
    void (*message)(void *context, const char *text, size_t length);

    /* A message is over HTTP_MAX_BODY. What this sends goes out before the socket closes. */
    void (*oversized)(void *context);

    /* Called exactly once, and last. The socket is gone. */
    void (*closed)(void *context);
};

/* Fails with ERR_BAD_REQUEST unless the exchange is a proper handshake. */
enum error websocket_check_handshake(const struct http_exchange *exchange);

/* Answers and ends an exchange that passed that check. The socket can be sent to at once. */
struct websocket *websocket_accept(struct http_exchange *exchange,
                                   const struct websocket_handlers *handlers, void *context);

/* Holds `text`, and sends it unless a newer state comes while the client is behind. */
void websocket_send_state(struct websocket *socket, struct shared_text *text);

/* Holds `text`, and sends it in order. A client that lets too many of these wait is dropped. */
void websocket_send(struct websocket *socket, struct shared_text *text);

/* While paused it delivers no message, and what the client sends waits in the kernel. */
void websocket_pause(struct websocket *socket, bool paused);

/* Sends what waits, and then closes with `code`. It delivers no more messages. */
void websocket_close(struct websocket *socket, int code);
