/*
 * A server's side of the WebSocket protocol (RFC 6455), with no socket in it. It stands on wslay's
 * frames and not on its events, which cannot pause, and queue output without a bound.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <wslay/wslay.h>

#include "base/buffer.h"

enum {
    FRAMES_MAX_CONTROL = 125,
    FRAMES_MAX_HEADER = 10, /* of a frame with no mask */
};

/* Zero it, and set `receive`. It must not move afterwards. */
struct frames {
    /* Returns how many bytes it gave, and 0 when there are none for now. */
    size_t (*receive)(struct frames *frames, uint8_t *bytes, size_t most);

    struct buffer output; /* frames_write adds to it, and the owner takes from it */

    /* The module's own. */
    wslay_frame_context_ptr wslay; /* NULL between frames */
    size_t unparsed;               /* bytes that wslay has received and not yet handed over */
    uint64_t frame_left;
    bool in_message;
    struct buffer message;
    size_t control_length;
    char control[FRAMES_MAX_CONTROL];
};

enum incoming_kind {
    INCOMING_NOTHING,
    INCOMING_TEXT,
    INCOMING_PING,
    INCOMING_PONG,
    INCOMING_CLOSE,     /* the client closes, or has broken a rule: read no more */
    INCOMING_OVERSIZED, /* likewise */
};

struct incoming {
    enum incoming_kind kind;
    const char *bytes; /* valid until the next read; a text is followed by a NUL */
    size_t length;
    int close_code; /* to answer with */
};

void frames_finish(struct frames *frames);

/* Reads up to the next thing that needs an answer. */
struct incoming frames_read(struct frames *frames);

void frames_write(struct frames *frames, enum wslay_opcode opcode, const char *bytes,
                  size_t length);

/* Writes what goes before a payload that the caller sends itself, and returns its length. */
size_t frames_header(enum wslay_opcode opcode, uint64_t length,
                     uint8_t header[static FRAMES_MAX_HEADER]);

/* WSLAY_CODE_NO_STATUS_RCVD writes no code. */
void frames_write_close(struct frames *frames, int code);
