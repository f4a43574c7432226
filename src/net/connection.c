#include "net/connection.h"

#include "base/clock.h"

enum {
    SURPLUS_REQUEST_MS = 2 * SECOND_MS
};

void connection_refuse_bare(int fd, enum error error, const char *detail)
{
    struct buffer body = {0};
    buffer_printf(&body, "{\"status\":%d,\"title\":\"%s\",\"detail\":\"%s\",\"code\":\"%s\"}",
                  error_status(error), error_title(error), detail, error_code(error));
    struct buffer reply = {0};
    buffer_printf(&reply,
                  "HTTP/1.1 %d %s\r\nConnection: close\r\n%s"
                  "Content-Type: application/problem+json\r\nContent-Length: %zu\r\n\r\n%s",
                  error_status(error), error_title(error),
                  error == ERR_UNAVAILABLE ? "Retry-After: 1\r\n" : "", body.length, body.data);
    send(fd, reply.data, reply.length, MSG_NOSIGNAL | MSG_DONTWAIT);
    buffer_finish(&reply);
    buffer_finish(&body);
}

/* libmicrohttpd's own timeout restarts with each byte, so it never stops a very slow client. */
void connection_allow(struct connection *connection, int time_ms)
{
    loop_start_timer(connection->server->loop, &connection->deadline,
                     connection->surplus ? MIN(time_ms, SURPLUS_REQUEST_MS) : time_ms);
}

void connection_wake_server(struct http_server *server)
{
    loop_start_timer(server->loop, &server->daemon_turn, 0);
}
