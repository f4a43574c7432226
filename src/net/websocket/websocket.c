#include "net/websocket/websocket.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/connection.h"
#include "net/websocket/frames.h"

enum {
    /* A client that is further behind than this, in what cannot be skipped, is dropped. */
    MAX_UNSENT = 64 * 1024,
    /* Left alone, the kernel would hold megabytes of old states for a client that does not read. */
    KERNEL_SEND_BUFFER = 32 * 1024,
    CLOSING_MS = 2 * SECOND_MS,
    EAGER_PINGS = 5, /* in the time of one usual ping */
};

enum stage {
    OPEN,
    CLOSING, /* a close frame is the last of the output */
    BROKEN,
};

/* A state is sent straight from its shared text, so a slow client costs no copy of it. */
struct outgoing_state {
    struct shared_text *text; /* NULL when none is being sent */
    size_t sent;              /* of the frame's header and the text together */
};

/* Output goes in this order: the outgoing state, the frames' output, the waiting states. */
struct websocket {
    struct http_server *server;
    struct list link;
    struct websocket_handlers handlers;
    void *context;
    enum stage stage;

    struct takeover takeover;
    struct watch watch; /* its fd is -1 until the handshake is sent */
    uint32_t watched_events;
    struct timer heartbeat;
    struct timer visit; /* for work that may call a handler, asked for by a function that may not */

    struct frames frames;
    struct outgoing_state state;
    struct list waiting_states; /* of struct websocket_slot */

    struct buffer early; /* input that came with the handshake */
    bool may_receive;    /* one read for each event is enough, and fair to others */
    bool paused;
    bool input_waits; /* input came during a pause */

    bool owes_input;      /* nothing has come since the latest heartbeat */
    bool eager;           /* its heartbeat is the shorter one */
    int round_trip_ms;    /* 0 until it is measured */
    int64_t ping_sent_ms; /* 0 unless a ping is unanswered */
};

static void visit_soon(struct websocket *socket)
{
    loop_start_timer(socket->server->loop, &socket->visit, 0);
}

static void give_up(struct websocket *socket)
{
    socket->stage = BROKEN;
    visit_soon(socket);
}

static void drop_front(struct buffer *buffer, size_t length)
{
    if (length == buffer->length) {
        buffer_finish(buffer);
        return;
    }
    memmove(buffer->data, buffer->data + length, buffer->length - length);
    buffer_truncate(buffer, buffer->length - length);
}

static bool has_output(const struct websocket *socket)
{
    return socket->state.text || socket->frames.output.length > 0 ||
           !list_is_empty(&socket->waiting_states);
}

/* A pause stops the watch only if input comes, so the usual short one costs no system call. */
static void update_watch(struct websocket *socket)
{
    uint32_t events = has_output(socket) ? EPOLLOUT : 0;
    if (socket->stage == OPEN && !socket->input_waits)
        events |= EPOLLIN;
    if (socket->watch.fd >= 0 && events != socket->watched_events) {
        socket->watched_events = events;
        loop_watch(socket->server->loop, &socket->watch, events);
    }
}

void websocket_slot_clear(struct websocket_slot *slot)
{
    if (!slot->text)
        return;
    list_remove(&slot->link);
    shared_text_release(slot->text);
    slot->text = NULL;
}

static void drop_waiting_states(struct websocket *socket)
{
    LIST_EACH (link, &socket->waiting_states)
        websocket_slot_clear(CONTAINER_OF(link, struct websocket_slot, link));
}

static void start_next_state(struct websocket *socket)
{
    if (socket->state.text || socket->frames.output.length > 0 ||
        list_is_empty(&socket->waiting_states))
        return;
    struct websocket_slot *slot =
        CONTAINER_OF(list_take(&socket->waiting_states), struct websocket_slot, link);
    socket->state = (struct outgoing_state){.text = slot->text};
    slot->text = NULL;
}

/* This and send_frames return false, with errno set, if nothing could be sent. */
static bool send_state(struct websocket *socket)
{
    struct outgoing_state *state = &socket->state;
    uint8_t header[FRAMES_MAX_HEADER];
    size_t header_length = frames_header(WSLAY_TEXT_FRAME, state->text->length, header);
    size_t header_sent = MIN(state->sent, header_length);
    size_t text_sent = state->sent - header_sent;
    struct iovec parts[] = {
        {header + header_sent, header_length - header_sent},
        {state->text->bytes + text_sent, state->text->length - text_sent},
    };
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    ssize_t sent = sendmsg(socket->watch.fd, &message, MSG_NOSIGNAL);
    if (sent < 0)
        return false;

    state->sent += (size_t)sent;
    if (state->sent == header_length + state->text->length) {
        shared_text_release(state->text);
        state->text = NULL;
    }
    return true;
}

static bool send_frames(struct websocket *socket)
{
    struct buffer *output = &socket->frames.output;
    ssize_t sent = send(socket->watch.fd, output->data, output->length, MSG_NOSIGNAL);
    if (sent >= 0)
        drop_front(output, (size_t)sent);
    return sent >= 0;
}

static void flush(struct websocket *socket)
{
    if (socket->watch.fd < 0 || socket->stage == BROKEN)
        return;
    while (has_output(socket)) {
        start_next_state(socket);
        if (!(socket->state.text ? send_state(socket) : send_frames(socket))) {
            if (errno != EAGAIN)
                give_up(socket);
            break;
        }
    }
    if (socket->stage == CLOSING && !has_output(socket))
        visit_soon(socket);
    update_watch(socket);
}

static void flush_unless_behind(struct websocket *socket)
{
    if (!(socket->watched_events & EPOLLOUT))
        flush(socket);
}

static void send_in_order(struct websocket *socket, enum wslay_opcode opcode, const char *bytes,
                          size_t length)
{
    if (socket->stage != OPEN)
        return;
    if (socket->frames.output.length > MAX_UNSENT) {
        give_up(socket);
        return;
    }
    frames_write(&socket->frames, opcode, bytes, length);
    flush_unless_behind(socket);
}

void websocket_send(struct websocket *socket, struct shared_text *text)
{
    send_in_order(socket, WSLAY_TEXT_FRAME, text->bytes, text->length);
}

void websocket_send_state(struct websocket *socket, struct websocket_slot *slot,
                          struct shared_text *text)
{
    if (socket->stage != OPEN)
        return;
    if (!slot->text)
        list_append(&socket->waiting_states, &slot->link);
    shared_text_hold(text);
    shared_text_release(slot->text);
    slot->text = text;
    start_next_state(socket);
    flush_unless_behind(socket);
}

static void ping(struct websocket *socket)
{
    if (socket->ping_sent_ms == 0)
        socket->ping_sent_ms = clock_now_ms();
    send_in_order(socket, WSLAY_PING, "", 0);
}

/* One slow answer moves the estimate only part of the way. */
static void note_pong(struct websocket *socket)
{
    if (socket->ping_sent_ms == 0)
        return;
    int took_ms = (int)MAX(1, clock_now_ms() - socket->ping_sent_ms);
    int known_ms = socket->round_trip_ms;
    socket->round_trip_ms = known_ms == 0 ? took_ms : (known_ms + took_ms) / 2;
    socket->ping_sent_ms = 0;
}

void websocket_measure_round_trip(struct websocket *socket)
{
    if (socket->round_trip_ms == 0 && socket->ping_sent_ms == 0)
        ping(socket);
}

int websocket_round_trip_ms(const struct websocket *socket)
{
    return socket->round_trip_ms;
}

static void plan_heartbeat(struct websocket *socket)
{
    int interval_ms = socket->server->config.timing.ping_ms;
    loop_start_timer(socket->server->loop, &socket->heartbeat,
                     socket->eager ? interval_ms / EAGER_PINGS : interval_ms);
}

void websocket_ping_eagerly(struct websocket *socket)
{
    if (socket->stage != OPEN || socket->eager)
        return;
    socket->eager = true;
    socket->owes_input = false; /* a ping that is out was promised the longer time */
    plan_heartbeat(socket);
}

void websocket_pause(struct websocket *socket, bool paused)
{
    if (socket->paused && !paused) {
        socket->input_waits = false;
        visit_soon(socket); /* wslay may hold further messages */
    }
    socket->paused = paused;
}

void websocket_close(struct websocket *socket, int code)
{
    if (socket->stage != OPEN)
        return;
    drop_waiting_states(socket);
    frames_write_close(&socket->frames, code);
    socket->stage = CLOSING;
    loop_start_timer(socket->server->loop, &socket->heartbeat, CLOSING_MS);
    flush(socket);
}

static void end(struct websocket *socket)
{
    struct http_server *server = socket->server;
    bool gently = socket->stage == CLOSING;
    socket->stage = BROKEN;
    if (socket->watch.fd >= 0) {
        loop_unwatch(server->loop, &socket->watch);
        if (gently)
            linger_close(&server->lingering, socket->watch.fd);
        else
            close(socket->watch.fd);
    }
    list_remove(&socket->link);
    server->counts.websockets--;
    server->counts.connections--;
    drop_waiting_states(socket);
    socket->handlers.closed(socket->context);

    loop_stop_timer(server->loop, &socket->heartbeat);
    loop_stop_timer(server->loop, &socket->visit);
    shared_text_release(socket->state.text);
    buffer_finish(&socket->early);
    frames_finish(&socket->frames);
    free(socket);
}

static size_t receive(struct frames *frames, uint8_t *bytes, size_t most)
{
    struct websocket *socket = CONTAINER_OF(frames, struct websocket, frames);
    if (socket->early.length > 0) {
        size_t length = MIN(most, socket->early.length);
        memcpy(bytes, socket->early.data, length);
        drop_front(&socket->early, length);
        return length;
    }
    if (!socket->may_receive)
        return 0;
    socket->may_receive = false;

    ssize_t length = recv(socket->watch.fd, bytes, most, 0);
    if (length > 0) {
        socket->owes_input = false;
        return (size_t)length;
    }
    if (length == 0 || errno != EAGAIN)
        give_up(socket);
    return 0;
}

static void deliver(struct websocket *socket)
{
    while (socket->stage == OPEN && !socket->paused) {
        struct incoming incoming = frames_read(&socket->frames);
        switch (incoming.kind) {
        case INCOMING_NOTHING:
            return;
        case INCOMING_TEXT:
            socket->handlers.message(socket->context, incoming.bytes, incoming.length);
            break;
        case INCOMING_PING:
            send_in_order(socket, WSLAY_PONG, incoming.bytes, incoming.length);
            break;
        case INCOMING_PONG:
            note_pong(socket);
            break;
        case INCOMING_OVERSIZED:
            socket->handlers.oversized(socket->context);
            websocket_close(socket, incoming.close_code);
            break;
        case INCOMING_CLOSE:
            websocket_close(socket, incoming.close_code);
            break;
        }
    }
}

/* Only this and the server's end call handlers, or free a socket. */
static void attend(struct websocket *socket)
{
    /* Until the handshake is sent or has failed, its exchange points to the socket. */
    if (socket->takeover.take)
        return;
    deliver(socket);
    socket->may_receive = false;
    if (socket->stage == BROKEN || (socket->stage == CLOSING && !has_output(socket)))
        end(socket);
    else
        update_watch(socket);
}

static void on_visit(struct timer *timer)
{
    attend(CONTAINER_OF(timer, struct websocket, visit));
}

static void on_ready(struct watch *watch, uint32_t epoll_events)
{
    struct websocket *socket = CONTAINER_OF(watch, struct websocket, watch);
    if (epoll_events & EPOLLOUT) {
        socket->owes_input = false; /* it is reading, and the ping may be behind a long state */
        flush(socket);
    }
    if (epoll_events & EPOLLIN) {
        socket->may_receive = true;
        socket->input_waits = socket->paused;
    }
    if (epoll_events & (EPOLLERR | EPOLLHUP))
        give_up(socket);
    attend(socket);
}

static void on_heartbeat(struct timer *timer)
{
    struct websocket *socket = CONTAINER_OF(timer, struct websocket, heartbeat);
    if (socket->stage != OPEN || (socket->owes_input && !socket->input_waits)) {
        give_up(socket);
        return;
    }
    socket->owes_input = true;
    ping(socket);
    plan_heartbeat(socket);
}

static void take_socket(struct takeover *takeover, int fd, const char *early, size_t early_length)
{
    struct websocket *socket = CONTAINER_OF(takeover, struct websocket, takeover);
    takeover->take = NULL;
    if (fd < 0) {
        give_up(socket);
        return;
    }
    /* libmicrohttpd has just turned delays back on. */
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){KERNEL_SEND_BUFFER}, sizeof(int));
    socket->watch.fd = fd;
    if (early_length > 0)
        buffer_add(&socket->early, early, early_length);
    flush(socket);
    visit_soon(socket);
}

struct websocket *websocket_accept(struct http_exchange *exchange,
                                   const struct websocket_handlers *handlers, void *context)
{
    struct http_server *server = CONNECTION_OF(exchange)->server;
    struct websocket *socket = memory_alloc(sizeof *socket);
    *socket = (struct websocket){
        .server = server,
        .handlers = *handlers,
        .context = context,
        .takeover.take = take_socket,
        .watch = {.ready = on_ready, .fd = -1},
        .heartbeat.fire = on_heartbeat,
        .visit.fire = on_visit,
        .frames.receive = receive,
    };
    list_init(&socket->waiting_states);
    list_append(&server->websockets, &socket->link);
    server->counts.websockets++;
    server->counts.connections++;
    plan_heartbeat(socket);
    handshake_answer(exchange, &socket->takeover);
    return socket;
}

void websocket_end_all(struct http_server *server)
{
    for (struct list *link; (link = list_take(&server->websockets));) {
        struct websocket *socket = CONTAINER_OF(link, struct websocket, link);
        websocket_close(socket, WEBSOCKET_GOING_AWAY);
        end(socket);
    }
}
