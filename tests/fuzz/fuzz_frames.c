/* WebSocket frames from a client. How the bytes are cut up on the way must make no difference. */
#include "fuzz.h"

#include "net/websocket/frames.h"

struct stream {
    struct frames frames;
    const char *next;
    size_t left;
    size_t most_at_once;
};

static size_t receive(struct frames *frames, uint8_t *bytes, size_t most)
{
    struct stream *stream = CONTAINER_OF(frames, struct stream, frames);
    size_t length = MIN(MIN(most, stream->most_at_once), stream->left);
    memcpy(bytes, stream->next, length);
    stream->next += length;
    stream->left -= length;
    return length;
}

/* Returns a hash of all that was read. */
static uint64_t read_all(const char *bytes, size_t length, size_t most_at_once)
{
    struct stream stream = {{.receive = receive}, bytes, length, most_at_once};
    uint64_t hash = 0;
    for (bool open = true; open;) {
        struct incoming incoming = frames_read(&stream.frames);
        if (incoming.kind == INCOMING_NOTHING) {
            open = stream.left > 0;
            continue;
        }
        if (incoming.kind == INCOMING_TEXT)
            assert(text_is_utf8(incoming.bytes, incoming.length) &&
                   !incoming.bytes[incoming.length]);
        uint64_t parts[] = {hash, incoming.kind, (uint64_t)incoming.close_code,
                            text_hash(incoming.bytes, incoming.length)};
        hash = text_hash(parts, sizeof parts);
        open = incoming.close_code == 0;
    }
    frames_finish(&stream.frames);
    return hash;
}

static void fuzz(char *text, size_t length)
{
    assert(read_all(text, length, 1) == read_all(text, length, SIZE_MAX));
}
