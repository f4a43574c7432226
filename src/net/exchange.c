#include "net/exchange.h"

#include <assert.h>
#include <fcntl.h>
#include <sys/epoll.h>

#include "base/log.h"
#include "net/request_reader.h"
#include "net/stream.h"

static bool queue_response(struct http_exchange *exchange)
{
    struct connection *connection = CONNECTION_OF(exchange);
    connection_allow(connection, connection->server->config.timing.idle_ms);
    return exchange->response && MHD_queue_response(connection->handle, (unsigned)exchange->status,
                                                    exchange->response) == MHD_YES;
}

static bool hand_over(struct http_exchange *exchange)
{
    struct connection *connection = CONNECTION_OF(exchange);
    struct http_server *server = connection->server;
    if (server->stopping)
        return false;

    server->counts.unanswered++;
    exchange->stage = EXCHANGE_HANDLING;
    server->config.handle(server->config.context, exchange);
    if (exchange->stage == EXCHANGE_ANSWERED)
        return queue_response(exchange);

    exchange->stage = EXCHANGE_SUSPENDED;
    loop_stop_timer(server->loop, &connection->deadline);
    MHD_suspend_connection(connection->handle);
    return true;
}

bool exchange_advance(struct http_exchange *exchange, const char *method, const char *path,
                      const char *upload, size_t upload_length)
{
    switch (exchange->stage) {
    case EXCHANGE_NEW:
        request_reader_head(exchange, method, path);
        exchange->stage = EXCHANGE_RECEIVING;
        return !CONNECTION_OF(exchange)->left_unread || hand_over(exchange);
    case EXCHANGE_RECEIVING:
        if (upload_length > 0)
            return request_reader_body(exchange, upload, upload_length);
        /*
         * Let this call pass, so that libmicrohttpd stops reading. Suspended now, it would read on
         * resuming, and drop a client that has closed its sending half without the reply.
         */
        exchange->stage = EXCHANGE_RECEIVED;
        return true;
    case EXCHANGE_RECEIVED:
        return hand_over(exchange);
    case EXCHANGE_ANSWERED:
        return queue_response(exchange);
    default:
        return true;
    }
}

static void stop_watching(struct http_exchange *exchange)
{
    if (exchange->hung_up)
        loop_unwatch(CONNECTION_OF(exchange)->server->loop, &exchange->hangup_watch);
    exchange->hung_up = NULL;
}

static void on_hangup(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    struct http_exchange *exchange = CONTAINER_OF(watch, struct http_exchange, hangup_watch);
    void (*hung_up)(void *context) = exchange->hung_up;
    stop_watching(exchange);
    hung_up(exchange->hangup_context);
}

void http_on_hangup(struct http_exchange *exchange, void (*hung_up)(void *context), void *context)
{
    struct connection *connection = CONNECTION_OF(exchange);
    exchange->hung_up = hung_up;
    exchange->hangup_context = context;
    exchange->hangup_watch = (struct watch){.ready = on_hangup, .fd = connection->fd};
    loop_watch(connection->server->loop, &exchange->hangup_watch, EPOLLRDHUP);
}

void http_reply_add_header(struct http_reply *reply, const char *name, const char *value)
{
    assert(reply->header_count < HTTP_MAX_REPLY_HEADERS);
    reply->headers[reply->header_count++] = (struct http_field){name, value};
}

/* Takes `response`. libmicrohttpd refuses a header that holds a line break. */
static void answer(struct http_exchange *exchange, const struct http_reply *reply,
                   struct MHD_Response *response)
{
    struct connection *connection = CONNECTION_OF(exchange);
    for (int i = 0; response && i < reply->header_count; i++) {
        const struct http_field *header = &reply->headers[i];
        if (MHD_add_response_header(response, header->name, header->value) != MHD_YES)
            log_warning("left out an unusable %s header", header->name);
    }
    exchange->response = response;
    exchange->status = reply->status;

    stop_watching(exchange);
    if (exchange->stage == EXCHANGE_SUSPENDED) {
        MHD_resume_connection(connection->handle);
        connection_wake_server(connection->server);
    }
    exchange->stage = EXCHANGE_ANSWERED;
    connection->server->counts.unanswered--;
}

void http_send(struct http_exchange *exchange, const struct http_reply *reply)
{
    struct MHD_Response *response =
        reply->stream ? stream_create_response(reply->stream, CONNECTION_OF(exchange))
                      : MHD_create_response_from_buffer(reply->body_length, (void *)reply->body,
                                                        MHD_RESPMEM_MUST_COPY);
    if (response && CONNECTION_OF(exchange)->server->quiesced)
        MHD_add_response_header(response, "Connection", "close");
    answer(exchange, reply, response);
}

/*
 * Keeps a copy of the socket and lets the connection end, which frees its pool: that would be most
 * of an idle WebSocket's memory. libmicrohttpd does not promise to leave the socket usable, so
 * every test of WebSockets depends on this.
 */
static void on_upgraded(void *context, struct MHD_Connection *handle, void *request_context,
                        const char *early, size_t early_length, MHD_socket fd,
                        struct MHD_UpgradeResponseHandle *upgrade)
{
    (void)handle, (void)request_context;
    struct http_exchange *exchange = context;
    struct takeover *takeover = exchange->takeover;
    exchange->takeover = NULL;
    takeover->take(takeover, fcntl(fd, F_DUPFD_CLOEXEC, 0), early, early_length);
    MHD_upgrade_action(upgrade, MHD_UPGRADE_ACTION_CLOSE);
    connection_wake_server(CONNECTION_OF(exchange)->server);
}

void exchange_upgrade(struct http_exchange *exchange, const struct http_reply *reply,
                      struct takeover *takeover)
{
    struct connection *connection = CONNECTION_OF(exchange);
    connection->server->counts.connections -= connection->counted;
    connection->counted = false;
    exchange->takeover = takeover;
    answer(exchange, reply, MHD_create_response_for_upgrade(on_upgraded, exchange));
}

void exchange_finish(struct http_exchange *exchange)
{
    if (exchange->takeover)
        exchange->takeover->take(exchange->takeover, -1, NULL, 0);
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    buffer_finish(&exchange->body);
    arena_finish(&exchange->arena);
    *exchange = (struct http_exchange){0};
}
