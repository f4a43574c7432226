#include "wire.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void end_turn(struct task *task)
{
    loop_stop(CONTAINER_OF(task, struct wire, turn_end)->loop);
}

void wire_start(struct wire *wire, struct http_config config)
{
    config.host = config.host ? config.host : "127.0.0.1";
    *wire = (struct wire){.turn_end.run = end_turn, .host = config.host};
    assert_int_equal(loop_create(&wire->loop), OK);
    assert_int_equal(http_server_create(wire->loop, &config, &wire->server), OK);
}

void wire_stop(struct wire *wire)
{
    http_server_destroy(wire->server);
    loop_destroy(wire->loop);
    buffer_finish(&wire->reply);
}

void wire_turn(struct wire *wire)
{
    clock_sleep_ms(1);
    loop_post(wire->loop, &wire->turn_end);
    loop_run(wire->loop);
}

int wire_connect(struct wire *wire)
{
    char port[NI_MAXSERV];
    snprintf(port, sizeof port, "%d", http_server_port(wire->server));
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *place;
    assert_int_equal(getaddrinfo(wire->host, port, &wanted, &place), 0);
    int fd = socket(place->ai_family, SOCK_STREAM, 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));
    assert_int_equal(connect(fd, place->ai_addr, place->ai_addrlen), 0);
    freeaddrinfo(place);
    return fd;
}

/* Counts what a send or a receive moved. Returns whether that is all, or the last. */
static bool is_done(ssize_t moved, size_t *done, size_t length)
{
    if (moved <= 0)
        return moved == 0 || errno != EAGAIN;
    *done += (size_t)moved;
    return *done == length;
}

bool wire_send(struct wire *wire, int fd, const void *bytes, size_t length)
{
    const char *start = bytes;
    size_t done = 0;
    int flags = MSG_DONTWAIT | MSG_NOSIGNAL;
    WAIT_UNTIL(wire, is_done(send(fd, start + done, length - done, flags), &done, length));
    return done == length;
}

bool wire_send_text(struct wire *wire, int fd, const char *text)
{
    return wire_send(wire, fd, text, strlen(text));
}

bool wire_receive(struct wire *wire, int fd, void *bytes, size_t length)
{
    char *start = bytes;
    size_t done = 0;
    WAIT_UNTIL(wire, length == 0 || is_done(recv(fd, start + done, length - done, MSG_DONTWAIT),
                                            &done, length));
    return done == length;
}

bool wire_is_closed(int fd)
{
    char byte;
    ssize_t length = recv(fd, &byte, 1, MSG_DONTWAIT | MSG_PEEK);
    return length == 0 || (length < 0 && errno != EAGAIN);
}

static void add_to_reply(struct wire *wire, int fd)
{
    char byte = 0;
    assert_true(wire_receive(wire, fd, &byte, 1));
    buffer_add_char(&wire->reply, byte);
}

int wire_read_reply(struct wire *wire, int fd)
{
    buffer_truncate(&wire->reply, 0);
    while (!strstr(buffer_text(&wire->reply), "\r\n\r\n"))
        add_to_reply(wire, fd);
    size_t head_length = wire->reply.length;
    int status = (int)strtol(wire->reply.data + strlen("HTTP/1.1"), NULL, 10);

    const char *length = strstr(wire->reply.data, "Content-Length:");
    wire->body_length = 0;
    if (length && status != HTTP_NOT_MODIFIED)
        wire->body_length = strtoul(length + strlen("Content-Length:"), NULL, 10);
    while (wire->reply.length < head_length + wire->body_length)
        add_to_reply(wire, fd);
    wire->body = wire->reply.data + head_length;
    return status;
}

int wire_ask(struct wire *wire, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *request;
    assert_true(vasprintf(&request, format, arguments) > 0);
    va_end(arguments);

    int fd = wire_connect(wire);
    assert_true(wire_send_text(wire, fd, request));
    int status = wire_read_reply(wire, fd);
    close(fd);
    free(request);
    return status;
}

bool wire_head_has(const struct wire *wire, const char *text)
{
    const char *found = strstr(wire->reply.data, text);
    return found && found < wire->body;
}
