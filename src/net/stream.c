#include "net/stream.h"

#include <string.h>

#include "base/text.h"
#include "net/connection.h"

enum {
    BLOCK_SIZE = 32 * 1024
};

/* Until the part comes the exchange counts as unanswered, so a stopping server waits for it. */
static void ask_for_part(struct http_stream *stream)
{
    struct connection *connection = stream->connection;
    buffer_truncate(&stream->part, 0);
    stream->sent = 0;
    connection->server->counts.unanswered++;
    loop_stop_timer(connection->server->loop, &connection->deadline);
    MHD_suspend_connection(connection->handle);
    stream->refill(stream);
}

static ssize_t read_block(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    struct http_stream *stream = context;
    const struct http_server *server = stream->connection->server;
    size_t length = MIN(room, stream->part.length - stream->sent);
    if (length > 0) {
        memcpy(block, stream->part.data + stream->sent, length);
        stream->sent += length;
        connection_allow(stream->connection, server->config.timing.idle_ms);
        return (ssize_t)length;
    }
    if (stream->stage == STREAM_COMPLETE)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (stream->stage == STREAM_BROKEN || server->quiesced)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    ask_for_part(stream);
    return 0;
}

static void close_stream(void *context)
{
    struct http_stream *stream = context;
    buffer_finish(&stream->part);
    stream->closed(stream);
}

void stream_resume(struct http_stream *stream)
{
    struct connection *connection = stream->connection;
    connection->server->counts.unanswered--;
    connection_allow(connection, connection->server->config.timing.idle_ms);
    MHD_resume_connection(connection->handle);
    connection_wake_server(connection->server);
}

struct MHD_Response *stream_create_response(struct http_stream *stream,
                                            struct connection *connection)
{
    stream->connection = connection;
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_block, stream, close_stream);
    if (!response) {
        close_stream(stream);
        return NULL;
    }
    /* libmicrohttpd 0.9.75 would follow the headers with a last chunk. This turns chunks off. */
    if (text_equal(connection->exchange.request.method, "HEAD"))
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}
