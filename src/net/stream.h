/*
 * A reply's body that is made a part at a time, only as fast as the client takes it. It belongs to
 * the loop's thread. Embed one in whatever makes the parts, and name it in the `struct http_reply`.
 */
#pragma once

#include "base/buffer.h"
#include "net/http.h"

struct connection;
struct MHD_Response;

enum stream_stage {
    STREAM_GOING,
    STREAM_COMPLETE,
    STREAM_BROKEN, /* the connection is cut, so that the client can tell that the body is short */
};

struct http_stream {
    /* Asks for the next part. Call stream_resume exactly once for it, and only after returning. */
    void (*refill)(struct http_stream *stream);

    /* Called once, and last, but never while a part is owed. */
    void (*closed)(struct http_stream *stream);

    /* The maker fills these before the reply is sent, and between `refill` and stream_resume. */
    struct buffer part;
    enum stream_stage stage;

    /* The module's own. */
    struct connection *connection;
    size_t sent;
};

void stream_resume(struct http_stream *stream);

/* For this folder. */
struct MHD_Response *stream_create_response(struct http_stream *stream,
                                            struct connection *connection);
