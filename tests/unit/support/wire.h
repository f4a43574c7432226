/*
 * A real HTTP server and its clients on one thread, for tests. Whatever waits here turns the
 * server's loop meanwhile, and fails the test if the wait is in vain.
 */
#pragma once

#include "unit.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "net/http.h"

enum {
    WIRE_PATIENCE_MS = 30 * SECOND_MS
};

struct wire {
    struct loop *loop;
    struct http_server *server;
    struct task turn_end;
    const char *host;
    struct buffer reply; /* the latest, whole */
    const char *body;    /* inside it */
    size_t body_length;
};

#define WAIT_UNTIL(wire, condition)                                                                \
    for (int64_t deadline_ms = clock_now_ms() + WIRE_PATIENCE_MS; !(condition); wire_turn(wire))   \
    assert_true(clock_now_ms() < deadline_ms)

/* The host is 127.0.0.1 unless the config names one. */
void wire_start(struct wire *wire, struct http_config config);
void wire_stop(struct wire *wire);

/*
 * Runs exactly one turn of the loop. However long the process stalls, a client can then answer
 * what one timer sent before the next one fires.
 */
void wire_turn(struct wire *wire);

int wire_connect(struct wire *wire);

/* Each returns false if the server closes first. */
bool wire_send(struct wire *wire, int fd, const void *bytes, size_t length);
bool wire_send_text(struct wire *wire, int fd, const char *text);
bool wire_receive(struct wire *wire, int fd, void *bytes, size_t length);

/* Whether the server has closed, with nothing more to read. It does not wait. */
bool wire_is_closed(int fd);

/* Reads a reply into `wire`, and returns its status. */
int wire_read_reply(struct wire *wire, int fd);

/* Sends a request on a connection of its own, and reads the reply. */
int wire_ask(struct wire *wire, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether the latest reply's head holds this text. */
bool wire_head_has(const struct wire *wire, const char *text);
