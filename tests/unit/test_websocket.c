#include "wire.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "net/websocket/websocket.h"

#define UPGRADE                                                                                    \
    "GET / HTTP/1.1\r\nHost: test\r\nUpgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n"
#define VERSION "Sec-WebSocket-Version: 13\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define HANDSHAKE UPGRADE VERSION KEY "\r\n"

/* A mask of zeros leaves the payload readable. */
#define NO_MASK "\0\0\0\0"
#define BYTES(literal) literal, sizeof(literal) - 1

/* A frame's first byte. */
enum {
    TEXT_START = 0x01,
    MIDDLE = 0x00,
    LAST = 0x80,
    TEXT = 0x81,
    CLOSE = 0x88,
    PING = 0x89,
    PONG = 0x8a,
};

/* A server that greets its one socket and echoes, and that socket's client. */
struct chat {
    struct wire wire;
    struct websocket *socket;
    struct websocket_slot slots[2];
    int messages;
    int closings;

    int fd;
    char payload[HTTP_MAX_BODY + 1]; /* of the latest frame that the client has read */
    size_t length;
};

static void say(struct chat *chat, const char *text)
{
    struct shared_text *shared = shared_text_create(text, strlen(text));
    websocket_send(chat->socket, shared);
    shared_text_release(shared);
}

static void show(struct chat *chat, int slot, const char *text)
{
    struct shared_text *shared = shared_text_create(text, strlen(text));
    websocket_send_state(chat->socket, &chat->slots[slot], shared);
    shared_text_release(shared);
}

static void on_message(void *context, const char *text, size_t length)
{
    struct chat *chat = context;
    assert_int_equal(strlen(text), length);
    chat->messages++;
    say(chat, text);
    if (text_equal(text, "pause"))
        websocket_pause(chat->socket, true);
}

static void on_oversized(void *context)
{
    say(context, "too large");
}

static void on_closed(void *context)
{
    struct chat *chat = context;
    chat->socket = NULL;
    chat->closings++;
}

static void handle(void *context, struct http_exchange *exchange)
{
    static const struct websocket_handlers handlers = {on_message, on_oversized, on_closed};
    struct chat *chat = context;
    enum error error = handshake_check(exchange);
    if (error != OK) {
        http_send(exchange, &(struct http_reply){.status = error_status(error)});
        return;
    }
    chat->socket = websocket_accept(exchange, &handlers, chat);
    show(chat, 0, "hello");
}

static void send_frame(struct chat *chat, int first_byte, const char *payload, size_t length)
{
    static const char mask[] = {1, 2, 3, 4};
    int length_bytes = length < 126 ? 0 : length <= UINT16_MAX ? 2 : 8;
    size_t short_length = length < 126 ? length : length <= UINT16_MAX ? 126 : 127;
    struct buffer frame = {0};
    buffer_add_char(&frame, (char)first_byte);
    buffer_add_char(&frame, (char)(0x80 | short_length));
    while (length_bytes-- > 0)
        buffer_add_char(&frame, (char)((uint64_t)length >> (8 * length_bytes)));
    buffer_add(&frame, mask, sizeof mask);
    for (size_t i = 0; i < length; i++)
        buffer_add_char(&frame, (char)(payload[i] ^ mask[i % sizeof mask]));
    wire_send(&chat->wire, chat->fd, frame.data, frame.length);
    buffer_finish(&frame);
}

static size_t read_number(struct chat *chat, int bytes)
{
    size_t number = 0;
    for (uint8_t byte = 0; bytes > 0; bytes--) {
        assert_true(wire_receive(&chat->wire, chat->fd, &byte, 1));
        number = number << 8 | byte;
    }
    return number;
}

/* Returns its first byte. */
static size_t read_frame(struct chat *chat)
{
    size_t first_byte = read_number(chat, 1);
    chat->length = read_number(chat, 1);
    if (chat->length >= 126)
        chat->length = read_number(chat, chat->length == 126 ? 2 : 8);
    assert_true(chat->length < sizeof chat->payload);
    assert_true(wire_receive(&chat->wire, chat->fd, chat->payload, chat->length));
    chat->payload[chat->length] = '\0';
    return first_byte;
}

static void expect_frame(struct chat *chat, int first_byte, const char *payload)
{
    assert_int_equal(read_frame(chat), first_byte);
    assert_string_equal(chat->payload, payload);
}

static void expect_close(struct chat *chat, int code)
{
    assert_int_equal(read_frame(chat), CLOSE);
    assert_int_equal((uint8_t)chat->payload[0] << 8 | (uint8_t)chat->payload[1], code);
    WAIT_UNTIL(&chat->wire, wire_is_closed(chat->fd));
    assert_int_equal(chat->closings, 1);
}

static void start_server(struct chat *chat, struct http_config config)
{
    *chat = (struct chat){0};
    config.handle = handle;
    config.context = chat;
    wire_start(&chat->wire, config);
    chat->fd = wire_connect(&chat->wire);
}

static void shake_hands(struct chat *chat, const char *request, size_t length)
{
    assert_true(wire_send(&chat->wire, chat->fd, request, length));
    assert_int_equal(wire_read_reply(&chat->wire, chat->fd), HTTP_SWITCHING_PROTOCOLS);
    expect_frame(chat, TEXT, "hello");
}

static void start(struct chat *chat, struct http_config config)
{
    start_server(chat, config);
    shake_hands(chat, BYTES(HANDSHAKE));
}

static void stop(struct chat *chat)
{
    wire_stop(&chat->wire);
    close(chat->fd);
    assert_int_equal(chat->closings, 1);
}

TEST(the_handshake_gives_the_answer_of_the_rfc)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    assert_true(
        wire_head_has(&chat.wire, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
    assert_int_equal(wire_ask(&chat.wire, "GET / HTTP/1.1\r\n" VERSION KEY "\r\n"), 400);
    assert_int_equal(wire_ask(&chat.wire, UPGRADE "Sec-WebSocket-Version: 8\r\n" KEY "\r\n"), 400);
    assert_int_equal(wire_ask(&chat.wire, UPGRADE VERSION "Sec-WebSocket-Key: c2hvcnQ=\r\n\r\n"),
                     400);
    stop(&chat);
}

TEST(frames_sent_with_the_handshake_are_delivered)
{
    struct chat chat;
    start_server(&chat, (struct http_config){0});
    shake_hands(&chat, BYTES(HANDSHAKE "\x81\x83" NO_MASK "one\x81\x83" NO_MASK "t"));
    expect_frame(&chat, TEXT, "one");
    assert_true(wire_send_text(&chat.wire, chat.fd, "wo"));
    expect_frame(&chat, TEXT, "two");
    stop(&chat);
}

TEST(fragments_are_joined_around_a_ping_and_inside_a_character)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    send_frame(&chat, TEXT_START, BYTES("caf\xc3"));
    send_frame(&chat, PING, BYTES("there?"));
    send_frame(&chat, MIDDLE, BYTES(""));
    send_frame(&chat, LAST, BYTES("\xa9"));
    send_frame(&chat, TEXT, BYTES(""));
    expect_frame(&chat, PONG, "there?");
    expect_frame(&chat, TEXT, "café");
    expect_frame(&chat, TEXT, "");
    stop(&chat);
}

TEST(each_fault_and_each_goodbye_gets_its_close_code)
{
    static const struct {
        const char *bytes;
        size_t length;
        int code;
    } cases[] = {
        {BYTES("\x81\x01x"), 1002},                           /* not masked */
        {BYTES("\xc1\x81" NO_MASK "x"), 1002},                /* a reserved bit */
        {BYTES("\x83\x80" NO_MASK), 1002},                    /* an unknown opcode */
        {BYTES("\x80\x81" NO_MASK "x"), 1002},                /* continues nothing */
        {BYTES("\x01\x80" NO_MASK "\x81\x80" NO_MASK), 1002}, /* starts inside another */
        {BYTES("\x09\x80" NO_MASK), 1002},                    /* a ping in fragments */
        {BYTES("\x89\xfe\x00\x7e" NO_MASK "x"), 1002},        /* a long ping */
        {BYTES("\x88\x81" NO_MASK "x"), 1002},                /* half a code */
        {BYTES("\x88\x82" NO_MASK "\x03\xed"), 1002},         /* the reserved code 1005 */
        {BYTES("\x82\x81" NO_MASK "x"), 1003},                /* binary */
        {BYTES("\x81\x82" NO_MASK "\xc0\xaf"), 1007},         /* not UTF-8 */
        {BYTES("\x88\x83" NO_MASK "\x03\xe8\xff"), 1007},     /* a reason that is not UTF-8 */
        {BYTES("\x88\x82" NO_MASK "\x03\xe8"), 1000},
        {BYTES("\x88\x83" NO_MASK "\x0f\xa0x"), 4000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct chat chat;
        start(&chat, (struct http_config){0});
        assert_true(wire_send(&chat.wire, chat.fd, cases[i].bytes, cases[i].length));
        expect_close(&chat, cases[i].code);
        assert_int_equal(chat.messages, 0);
        stop(&chat);
    }
}

TEST(a_message_may_fill_the_limit_and_no_more)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    char large[HTTP_MAX_BODY + 1] = "";
    memset(large, 'x', HTTP_MAX_BODY);
    send_frame(&chat, TEXT, large, HTTP_MAX_BODY);
    expect_frame(&chat, TEXT, large);

    send_frame(&chat, TEXT_START, BYTES("x"));
    send_frame(&chat, LAST, large, HTTP_MAX_BODY);
    expect_frame(&chat, TEXT, "too large");
    expect_close(&chat, WEBSOCKET_TOO_BIG);
    stop(&chat);
}

TEST(a_client_that_is_behind_skips_to_the_newest_state)
{
    enum {
        STATES = 20000
    };
    struct chat chat;
    start(&chat, (struct http_config){0});
    char text[1000];
    for (int i = 1; i <= STATES; i++) {
        snprintf(text, sizeof text, "%900d", i);
        show(&chat, 0, text);
    }
    int received = 0;
    for (; !text_equal(chat.payload, text); received++)
        assert_int_equal(read_frame(&chat), TEXT);
    assert_in_range(received, 2, STATES / 10);
    stop(&chat);
}

TEST(a_client_that_is_behind_gets_the_newest_state_of_each_slot)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    static char large[HTTP_MAX_BODY + 1];
    memset(large, 'x', HTTP_MAX_BODY);
    for (int i = 0; i < 100; i++)
        show(&chat, 0, large);
    show(&chat, 1, "old");
    show(&chat, 0, "first");
    show(&chat, 1, "second");
    say(&chat, "in order");

    while (read_frame(&chat) == TEXT && text_equal(chat.payload, large)) {
    }
    assert_string_equal(chat.payload, "in order");
    expect_frame(&chat, TEXT, "first");
    expect_frame(&chat, TEXT, "second");
    stop(&chat);
}

TEST(the_round_trip_is_the_time_until_a_pong)
{
    enum {
        DELAY_MS = 20
    };
    struct chat chat;
    start(&chat, (struct http_config){0});
    websocket_measure_round_trip(chat.socket);
    expect_frame(&chat, PING, "");
    assert_int_equal(websocket_round_trip_ms(chat.socket), 0);
    clock_sleep_ms(DELAY_MS);
    send_frame(&chat, PONG, BYTES(""));
    WAIT_UNTIL(&chat.wire, websocket_round_trip_ms(chat.socket) > 0);
    assert_true(websocket_round_trip_ms(chat.socket) >= DELAY_MS);
    stop(&chat);
}

TEST(a_client_that_pings_and_never_reads_is_dropped)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    char payload[125] = "";
    for (int pings = 0; chat.closings == 0; pings++) {
        assert_true(pings < 1000 * 1000);
        send_frame(&chat, PING, payload, sizeof payload);
        if (pings % 1000 == 0)
            wire_turn(&chat.wire);
    }
    stop(&chat);
}

TEST(pings_keep_a_live_client_and_find_a_dead_one)
{
    struct chat chat;
    start(&chat, (struct http_config){.timing.ping_ms = 50});
    for (int i = 0; i < 3; i++) {
        expect_frame(&chat, PING, "");
        send_frame(&chat, PONG, BYTES(""));
    }
    expect_frame(&chat, PING, "");
    WAIT_UNTIL(&chat.wire, chat.closings > 0);
    stop(&chat);
}

TEST(a_pause_holds_messages_back_and_loses_none)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    assert_true(
        wire_send(&chat.wire, chat.fd, BYTES("\x81\x85" NO_MASK "pause\x81\x83" NO_MASK "two")));
    expect_frame(&chat, TEXT, "pause");
    send_frame(&chat, TEXT, BYTES("three"));
    assert_int_equal(wire_ask(&chat.wire, "GET / HTTP/1.1\r\n\r\n"), 400);
    assert_int_equal(chat.messages, 1);

    websocket_pause(chat.socket, false);
    assert_int_equal(chat.messages, 1);
    expect_frame(&chat, TEXT, "two");
    expect_frame(&chat, TEXT, "three");
    stop(&chat);
}

TEST(closing_sends_what_waits_and_calls_no_handler_at_once)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    say(&chat, "last");
    websocket_close(chat.socket, WEBSOCKET_POLICY_VIOLATION);
    say(&chat, "too late");
    assert_int_equal(chat.closings, 0);
    expect_frame(&chat, TEXT, "last");
    expect_close(&chat, WEBSOCKET_POLICY_VIOLATION);
    stop(&chat);
}

TEST(a_socket_is_one_connection_until_its_client_leaves)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    assert_int_equal(http_server_counts(chat.wire.server).websockets, 1);
    assert_int_equal(http_server_counts(chat.wire.server).connections, 1);
    shutdown(chat.fd, SHUT_RDWR);
    WAIT_UNTIL(&chat.wire, chat.closings > 0);
    assert_int_equal(http_server_counts(chat.wire.server).websockets, 0);
    assert_int_equal(http_server_counts(chat.wire.server).connections, 0);
    stop(&chat);
}

TEST(a_handshake_that_cannot_be_sent_still_ends_the_socket)
{
    struct chat chat;
    start_server(&chat, (struct http_config){0});
    assert_true(wire_send_text(&chat.wire, chat.fd,
                               "GET / HTTP/1.0\r\nUpgrade: websocket\r\n"
                               "Connection: Upgrade\r\n" VERSION KEY "\r\n"));
    WAIT_UNTIL(&chat.wire, chat.closings > 0);
    stop(&chat);
}

TEST(a_server_that_stops_says_that_it_is_going_away)
{
    struct chat chat;
    start(&chat, (struct http_config){0});
    int fd = dup(chat.fd);
    stop(&chat);
    char frame[8];
    assert_int_equal(recv(fd, frame, sizeof frame, MSG_WAITALL), 4);
    assert_memory_equal(frame, "\x88\x02\x03\xe9", 4);
    close(fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_gives_the_answer_of_the_rfc),
        cmocka_unit_test(frames_sent_with_the_handshake_are_delivered),
        cmocka_unit_test(fragments_are_joined_around_a_ping_and_inside_a_character),
        cmocka_unit_test(each_fault_and_each_goodbye_gets_its_close_code),
        cmocka_unit_test(a_message_may_fill_the_limit_and_no_more),
        cmocka_unit_test(a_client_that_is_behind_skips_to_the_newest_state),
        cmocka_unit_test(a_client_that_is_behind_gets_the_newest_state_of_each_slot),
        cmocka_unit_test(the_round_trip_is_the_time_until_a_pong),
        cmocka_unit_test(a_client_that_pings_and_never_reads_is_dropped),
        cmocka_unit_test(pings_keep_a_live_client_and_find_a_dead_one),
        cmocka_unit_test(a_pause_holds_messages_back_and_loses_none),
        cmocka_unit_test(closing_sends_what_waits_and_calls_no_handler_at_once),
        cmocka_unit_test(a_socket_is_one_connection_until_its_client_leaves),
        cmocka_unit_test(a_handshake_that_cannot_be_sent_still_ends_the_socket),
        cmocka_unit_test(a_server_that_stops_says_that_it_is_going_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
