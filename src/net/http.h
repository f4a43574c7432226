/*
 * The HTTP server. It hands over each request whole, as an exchange, and the handler answers it
 * then or later. Everything here belongs to the loop's thread, except that any thread may read an
 * exchange's request until it is answered.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "net/loop.h"

enum {
    HTTP_MAX_BODY = 64 * 1024,
    HTTP_MAX_HEAD = 16 * 1024, /* the request line and the headers */
    HTTP_DEFAULT_REQUEST_MS = 15 * 1000,
    HTTP_MAX_REPLY_HEADERS = 16
};

enum {
    HTTP_SWITCHING_PROTOCOLS = 101,
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_NO_CONTENT = 204,
    HTTP_NOT_MODIFIED = 304,
    HTTP_NOT_FOUND = 404,
};

struct http_server;
struct http_exchange;
struct http_stream;

struct http_field {
    const char *name;
    const char *value;
};

struct http_request {
    const char *method;
    const char *path; /* as it was sent: http_decode its segments */
    const char *body; /* followed by a NUL, and never NULL */
    size_t body_length;
    const char *peer; /* the client's address, after trusted proxies */

    /*
     * Not OK when the request broke a limit, or its query is not UTF-8 or holds a NUL. The handler
     * must then answer with this error.
     */
    enum error refusal;
    const char *refusal_detail;
};

/* It is copied when it is sent. For HEAD, give the body that GET would have. */
struct http_reply {
    int status;
    struct http_field headers[HTTP_MAX_REPLY_HEADERS];
    int header_count;
    const void *body;
    size_t body_length;
    struct http_stream *stream; /* in place of the body, or NULL: see stream.h */
};

/* Each is 0 for its default. A client that overstays is cut off. */
struct http_timing {
    int request_ms; /* to start a first request, and to finish any: 15 s */
    int idle_ms;    /* to take a reply, and to start a further request: 75 s */
    int ping_ms;    /* between a WebSocket's pings, and to answer one: 25 s */
};

struct http_config {
    const char *host;
    int port;                    /* 0 for any that is free */
    const char *trusted_proxies; /* addresses or CIDR ranges, separated by commas; or NULL */
    int max_connections;         /* WebSockets too; 0 for what the limit on open files allows */
    struct http_timing timing;

    /* The exchange is the handler's until it calls http_send or websocket_accept, exactly once. */
    void (*handle)(void *context, struct http_exchange *exchange);
    void *context;
};

struct http_counts {
    size_t connections; /* WebSockets too */
    size_t websockets;
    size_t unanswered;
};

/*
 * Listens, and raises the process's limit on open files as far as it may. A failure, such as a port
 * in use, says what to do about it.
 */
enum error http_server_create(struct loop *loop, const struct http_config *config,
                              struct http_server **created);
int http_server_port(const struct http_server *server);
struct http_counts http_server_counts(const struct http_server *server);

/* Accepts no more connections, and closes each of the others after its next reply. */
void http_server_quiesce(struct http_server *server);

/* Every exchange must have been answered. Sends what it can, and closes everything. */
void http_server_destroy(struct http_server *server);

const struct http_request *http_request(const struct http_exchange *exchange);

/* Each returns NULL when there is none. A query's values are decoded, and `?a` has the value "". */
const char *http_header(const struct http_exchange *exchange, const char *name);
const char *http_query(const struct http_exchange *exchange, const char *name);
const char *http_cookie(const struct http_exchange *exchange, const char *name);

/* The name of a parameter that the query gives twice, or NULL. */
const char *http_query_repeated(const struct http_exchange *exchange);

/* Whether a header, such as "Connection: keep-alive, Upgrade", lists `token` in any letter case. */
bool http_header_lists(const struct http_exchange *exchange, const char *name, const char *token);

/* Decodes %XX in place. Returns false for a broken escape, a NUL, or a result that is not UTF-8. */
bool http_decode(char *text);

/* Asks to hear, at most once, if the client leaves first. The exchange must still be answered. */
void http_on_hangup(struct http_exchange *exchange, void (*hung_up)(void *context), void *context);

/* The name and value are borrowed until the reply is sent. */
void http_reply_add_header(struct http_reply *reply, const char *name, const char *value);

/* Answers, and ends the exchange. */
void http_send(struct http_exchange *exchange, const struct http_reply *reply);
