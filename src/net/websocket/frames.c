#include "net/websocket/frames.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "net/http.h"

enum {
    MASK_SIZE = 4
};

static ssize_t receive_bytes(uint8_t *bytes, size_t most, int flags, void *context)
{
    (void)flags;
    struct frames *frames = context;
    size_t length = frames->receive(frames, bytes, most);
    frames->unparsed += length;
    return (ssize_t)length;
}

static void create_parser(struct frames *frames)
{
    struct wslay_frame_callbacks callbacks = {.recv_callback = receive_bytes};
    if (wslay_frame_context_init(&frames->wslay, &callbacks, frames) != 0)
        abort(); /* out of memory */
}

static void destroy_parser(struct frames *frames)
{
    wslay_frame_context_free(frames->wslay);
    frames->wslay = NULL;
}

void frames_finish(struct frames *frames)
{
    destroy_parser(frames);
    buffer_finish(&frames->message);
    buffer_finish(&frames->output);
}

size_t frames_header(enum wslay_opcode opcode, uint64_t length,
                     uint8_t header[static FRAMES_MAX_HEADER])
{
    enum {
        FINAL = 0x80,
        TWO_BYTES_FOLLOW = 126,
        EIGHT_BYTES_FOLLOW = 127
    };
    header[0] = FINAL | opcode;
    if (length < TWO_BYTES_FOLLOW) {
        header[1] = (uint8_t)length;
        return 2;
    }
    size_t following = length <= UINT16_MAX ? 2 : 8;
    header[1] = following == 2 ? TWO_BYTES_FOLLOW : EIGHT_BYTES_FOLLOW;
    for (size_t i = 0; i < following; i++)
        header[2 + i] = (uint8_t)(length >> (8 * (following - 1 - i)));
    return 2 + following;
}

void frames_write(struct frames *frames, enum wslay_opcode opcode, const char *bytes, size_t length)
{
    uint8_t header[FRAMES_MAX_HEADER];
    buffer_add(&frames->output, header, frames_header(opcode, length, header));
    buffer_add(&frames->output, bytes, length);
}

void frames_write_close(struct frames *frames, int code)
{
    char payload[] = {(char)(code >> 8), (char)code};
    frames_write(frames, WSLAY_CONNECTION_CLOSE, payload,
                 code == WSLAY_CODE_NO_STATUS_RCVD ? 0 : sizeof payload);
}

static struct incoming closing(int code)
{
    return (struct incoming){.kind = INCOMING_CLOSE, .close_code = code};
}

static bool is_in_place(const struct frames *frames, const struct wslay_frame_iocb *frame)
{
    switch (frame->opcode) {
    case WSLAY_CONTINUATION_FRAME:
        return frames->in_message;
    case WSLAY_TEXT_FRAME:
    case WSLAY_BINARY_FRAME:
        return !frames->in_message;
    case WSLAY_CONNECTION_CLOSE:
    case WSLAY_PING:
    case WSLAY_PONG:
        return frame->fin && frame->payload_length <= FRAMES_MAX_CONTROL;
    default:
        return false;
    }
}

static struct incoming start_frame(struct frames *frames, const struct wslay_frame_iocb *frame)
{
    if (!frame->mask || frame->rsv || !is_in_place(frames, frame))
        return closing(WSLAY_CODE_PROTOCOL_ERROR);

    /* wslay refuses a length that is not in its shortest form, so the header's size is known. */
    uint8_t header[FRAMES_MAX_HEADER];
    frames->unparsed -= frames_header(frame->opcode, frame->payload_length, header) + MASK_SIZE;
    frames->frame_left = frame->payload_length;
    frames->control_length = 0;
    if (wslay_is_ctrl_frame(frame->opcode))
        return (struct incoming){0};
    if (frame->payload_length > HTTP_MAX_BODY - frames->message.length)
        return (struct incoming){.kind = INCOMING_OVERSIZED,
                                 .close_code = WSLAY_CODE_MESSAGE_TOO_BIG};
    if (frame->opcode == WSLAY_BINARY_FRAME)
        return closing(WSLAY_CODE_UNSUPPORTED_DATA);
    frames->in_message = true;
    return (struct incoming){0};
}

/* 1004 to 1006 and 1015 are reserved, and 3000 on are for applications. */
static bool may_be_sent(int code)
{
    return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
           (code >= 3000 && code <= 4999);
}

static int answer_to_close(const char *payload, size_t length)
{
    if (length == 0)
        return WSLAY_CODE_NO_STATUS_RCVD;
    int code = length < 2 ? 0 : (uint8_t)payload[0] << 8 | (uint8_t)payload[1];
    if (!may_be_sent(code))
        return WSLAY_CODE_PROTOCOL_ERROR;
    return text_is_utf8(payload + 2, length - 2) ? code : WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA;
}

static struct incoming end_frame(struct frames *frames, const struct wslay_frame_iocb *frame)
{
    if (frame->opcode == WSLAY_PING)
        return (struct incoming){INCOMING_PING, frames->control, frames->control_length, 0};
    if (frame->opcode == WSLAY_CONNECTION_CLOSE)
        return closing(answer_to_close(frames->control, frames->control_length));
    if (frame->opcode == WSLAY_PONG)
        return (struct incoming){.kind = INCOMING_PONG};
    if (!frame->fin)
        return (struct incoming){0};

    frames->in_message = false;
    const char *text = buffer_text(&frames->message);
    if (!text_is_utf8(text, frames->message.length))
        return closing(WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA);
    return (struct incoming){INCOMING_TEXT, text, frames->message.length, 0};
}

/* wslay hands over a frame in as many parts as it arrives in. */
static struct incoming take_part(struct frames *frames, const struct wslay_frame_iocb *part)
{
    if (frames->frame_left == 0) {
        struct incoming fault = start_frame(frames, part);
        if (fault.kind != INCOMING_NOTHING)
            return fault;
    }
    if (wslay_is_ctrl_frame(part->opcode)) {
        memcpy(frames->control + frames->control_length, part->data, part->data_length);
        frames->control_length += part->data_length;
    } else {
        buffer_add(&frames->message, part->data, part->data_length);
    }
    frames->unparsed -= part->data_length;
    frames->frame_left -= part->data_length;
    return frames->frame_left == 0 ? end_frame(frames, part) : (struct incoming){0};
}

struct incoming frames_read(struct frames *frames)
{
    if (!frames->in_message)
        buffer_finish(&frames->message);

    if (!frames->wslay)
        create_parser(frames);

    struct incoming incoming = {0};
    while (incoming.kind == INCOMING_NOTHING) {
        struct wslay_frame_iocb part;
        ssize_t result = wslay_frame_recv(frames->wslay, &part);
        if (result == WSLAY_ERR_WANT_READ)
            break;
        incoming = result < 0 ? closing(WSLAY_CODE_PROTOCOL_ERROR) : take_part(frames, &part);
    }

    /* The parser's buffer of 4 KiB would be most of an idle socket's memory. */
    if (incoming.kind == INCOMING_NOTHING && frames->unparsed == 0 && frames->frame_left == 0)
        destroy_parser(frames);
    return incoming;
}
