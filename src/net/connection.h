/*
 * For this folder: what the server, its connections and their exchanges are made of. Each of these
 * files uses only those before it: connection, request_reader, stream, exchange, handshake,
 * websocket, http_server.
 */
#pragma once

#include <microhttpd.h>

#include "base/buffer.h"
#include "net/acceptor.h"
#include "net/address/address.h"
#include "net/fields.h"
#include "net/http.h"
#include "net/linger.h"

struct http_server {
    struct loop *loop;
    struct http_config config; /* with its defaults filled in */
    struct proxies proxies;
    struct acceptor acceptor;
    struct lingering lingering;

    struct MHD_Daemon *daemon;
    struct watch daemon_watch;
    struct timer daemon_turn;

    struct list websockets;
    struct http_counts counts;
    size_t surplus; /* connections over the limit, kept only to be refused */
    bool quiesced;
    bool stopping;
};

/* Embedded in whatever takes a connection's socket after an upgrade. */
struct takeover {
    /* Takes `fd`, which is -1 if the client has gone. `early` came along with the request. */
    void (*take)(struct takeover *takeover, int fd, const char *early, size_t early_length);
};

enum exchange_stage {
    EXCHANGE_NEW,
    EXCHANGE_RECEIVING,
    EXCHANGE_RECEIVED,
    EXCHANGE_HANDLING,  /* inside the handler */
    EXCHANGE_SUSPENDED, /* the handler has returned, and answers later */
    EXCHANGE_ANSWERED,
};

/* It is zeroed between a connection's requests. */
struct http_exchange {
    enum exchange_stage stage;
    struct http_request request;
    struct arena arena;
    struct buffer body;
    size_t body_received;       /* what was over the limit too */
    struct http_field *headers; /* a list of our own, since only the loop may call libmicrohttpd */
    size_t header_count;
    struct fields query;
    struct fields cookies;
    char peer[ADDRESS_TEXT_SIZE];

    struct watch hangup_watch;
    void (*hung_up)(void *context);
    void *hangup_context;

    struct MHD_Response *response;
    int status;
    struct takeover *takeover;
};

struct connection {
    struct http_server *server;
    struct MHD_Connection *handle;
    int fd;
    struct address address;
    struct timer deadline;
    bool counted;     /* in the server's counts, until it ends or becomes a WebSocket */
    bool surplus;     /* it came when the server was full */
    bool left_unread; /* a request was answered before its end */
    struct http_exchange exchange;
};

#define CONNECTION_OF(exchange_pointer) CONTAINER_OF(exchange_pointer, struct connection, exchange)

/* Gives libmicrohttpd a turn, at the end of the loop's. */
void connection_wake_server(struct http_server *server);

/* Writes a whole refusal straight to a socket, for where libmicrohttpd cannot send one. */
void connection_refuse_bare(int fd, enum error error, const char *detail);

/* Cuts the connection off unless this is called again, or the deadline stopped, within the time. */
void connection_allow(struct connection *connection, int time_ms);
