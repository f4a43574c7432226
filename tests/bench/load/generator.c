/*
 * The load generator: generator CLIENTS SOCKETS_EACH PORT..., to 127.0.0.1 only. Its input is a
 * script (script.h), then "run CLIENTS AT_ONCE MS", and so on again. A run takes that many clients
 * through the script, a few at once, repeating it for MS, and prints a line: its length and then
 * each timing, in microseconds. Sockets and variables last from one run to the next. A client's
 * sockets take the ports in turn, and each client starts one port further on.
 */
#include <err.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"
#include "net/loop.h"
#include "script.h"

enum {
    PATIENCE_MS = 20 * SECOND_MS,
    READ_SIZE = 64 * 1024,
    MOST = 1000 * 1000,
};

struct line {
    struct client *client;
    int64_t port;
    struct watch watch;
    bool readable;
    struct buffer input;
};

struct client {
    struct generator *generator;
    struct line *lines;
    struct variables variables;
    const struct step *step; /* NULL unless it is running */
    int64_t started_us;
    struct timer pause;
    bool pausing;
};

struct generator {
    struct loop *loop;
    struct rng rng;
    struct client *clients;
    struct script script;
    struct buffer scratch;

    int64_t run_clients, started, finished;
    int64_t repeat_until_us;
    struct buffer timings;
    struct timer watchdog;
    bool progressed;
};

static int64_t number(const char *text, int64_t most)
{
    int64_t value;
    if (!text || !text_to_integer(text, 0, most, &value))
        errx(EXIT_FAILURE, "expected a number up to %lld", (long long)most);
    return value;
}

static void connect_line(struct generator *generator, struct line *line)
{
    struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)line->port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&server, sizeof server) != 0)
        err(EXIT_FAILURE, "connect");
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));
    /* Closing with a reset leaves no TIME_WAIT, which would use up the ports. */
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){true, 0}, sizeof(struct linger));
    line->watch.fd = fd;
    loop_watch(generator->loop, &line->watch, EPOLLIN | EPOLLET);
}

static void close_line(struct generator *generator, struct line *line)
{
    loop_unwatch(generator->loop, &line->watch);
    close(line->watch.fd);
    buffer_finish(&line->input);
    line->readable = false;
}

static bool read_more(struct line *line)
{
    if (!line->readable)
        return false;
    char bytes[READ_SIZE];
    ssize_t length = recv(line->watch.fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (length == 0 || (length < 0 && errno != EAGAIN))
        errx(EXIT_FAILURE, "the server closed a socket after: %s", buffer_text(&line->input));
    line->readable = length == READ_SIZE;
    buffer_add(&line->input, bytes, (size_t)MAX(length, 0));
    return length > 0;
}

/* Drops input up to the end of `wanted`. If `kept` is given, it gets what came before that. */
static bool read_past(struct line *line, const char *wanted, char *kept)
{
    struct buffer *input = &line->input;
    char *found;
    while (!(found = memmem(buffer_text(input), input->length, wanted, strlen(wanted)))) {
        if (!read_more(line))
            return false;
    }
    if (kept)
        snprintf(kept, VARIABLE_SIZE, "%.*s", (int)(found - input->data), input->data);
    const char *rest = found + strlen(wanted);
    size_t length = input->length - (size_t)(rest - input->data);
    memmove(input->data, rest, length);
    buffer_truncate(input, length);
    return true;
}

/* Returns false if it has to wait. */
static bool take_step(struct client *client, const struct step *step)
{
    struct generator *generator = client->generator;
    struct line *line = &client->lines[step->socket];
    struct buffer *bytes = &generator->scratch;
    step_render(step, &client->variables, bytes);
    switch (step->verb) {
    case STEP_AWAIT:
        return read_past(line, buffer_text(bytes), NULL);
    case STEP_KEEP:
        return read_past(line, "\"", client->variables.values[step->text[0] - 'A']);
    case STEP_WRITE:
    case STEP_SAY:
        if (send(line->watch.fd, bytes->data, bytes->length, MSG_NOSIGNAL) < 0)
            err(EXIT_FAILURE, "send");
        break;
    case STEP_CONNECT:
        connect_line(generator, line);
        break;
    case STEP_CLOSE:
        close_line(generator, line);
        break;
    case STEP_PAUSE:
        client->pausing = !client->pausing;
        if (!client->pausing)
            break;
        loop_start_timer(generator->loop, &client->pause,
                         rng_below(&generator->rng, 2 * (uint32_t)number(step->text, MOST) + 1));
        return false;
    case STEP_START:
        client->started_us = clock_now_us();
        break;
    case STEP_STOP:
        buffer_printf(&generator->timings, " %d", (int)(clock_now_us() - client->started_us));
        break;
    }
    generator->progressed = true;
    return true;
}

static struct client *start_next(struct generator *generator)
{
    if (generator->started == generator->run_clients)
        return NULL;
    struct client *client = &generator->clients[generator->started++];
    client->step = generator->script.steps;
    return client;
}

/* Goes on until a client has to wait. One that finishes gives its place to the next. */
static void advance(struct client *client)
{
    while (client && take_step(client, client->step)) {
        struct generator *generator = client->generator;
        if (++client->step < generator->script.steps + generator->script.count)
            continue;
        client->step = generator->script.steps;
        if (clock_now_us() < generator->repeat_until_us)
            continue;
        client->step = NULL;
        if (++generator->finished == generator->run_clients)
            loop_stop(generator->loop);
        client = start_next(generator);
    }
}

static void on_input(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    struct line *line = CONTAINER_OF(watch, struct line, watch);
    struct client *client = line->client;
    line->readable = true;
    if (client->step && !client->pausing && line == &client->lines[client->step->socket])
        advance(client);
}

static void end_pause(struct timer *timer)
{
    advance(CONTAINER_OF(timer, struct client, pause));
}

static void check_progress(struct timer *watchdog)
{
    struct generator *generator = CONTAINER_OF(watchdog, struct generator, watchdog);
    for (int64_t i = 0; !generator->progressed && i < generator->started; i++) {
        const struct step *step = generator->clients[i].step;
        if (step)
            errx(EXIT_FAILURE, "waited in vain for %s, and got: %s", step->text,
                 buffer_text(&generator->clients[i].lines[step->socket].input));
    }
    generator->progressed = false;
    loop_start_timer(generator->loop, watchdog, PATIENCE_MS);
}

static void run(struct generator *generator, char *arguments, int64_t client_count)
{
    int64_t started_us = clock_now_us();
    generator->run_clients = number(strsep(&arguments, " "), client_count);
    int64_t at_once = number(strsep(&arguments, " "), MOST);
    generator->repeat_until_us = started_us + 1000 * number(arguments, MOST);
    if (generator->run_clients == 0 || at_once == 0 || generator->script.count == 0)
        errx(EXIT_FAILURE, "there is nothing to run");

    generator->started = generator->finished = 0;
    loop_start_timer(generator->loop, &generator->watchdog, PATIENCE_MS);
    while (at_once-- > 0)
        advance(start_next(generator));
    loop_run(generator->loop);

    printf("%lld%s\n", (long long)(clock_now_us() - started_us), buffer_text(&generator->timings));
    fflush(stdout);
    buffer_finish(&generator->timings);
    script_finish(&generator->script);
}

static void create_clients(struct generator *generator, int64_t count, int sockets_each,
                           char *const *ports, int port_count)
{
    generator->clients = memory_alloc((size_t)count * sizeof(struct client));
    for (int64_t place = 0; place < count; place++) {
        struct client *client = &generator->clients[place];
        client->generator = generator;
        client->pause.fire = end_pause;
        client->lines = memory_alloc((size_t)sockets_each * sizeof(struct line));
        for (int i = 0; i < sockets_each; i++) {
            int64_t port = number(ports[(place + i) % port_count], UINT16_MAX);
            client->lines[i] =
                (struct line){.client = client, .port = port, .watch.ready = on_input};
        }
    }
}

int main(int argc, char **argv)
{
    if (argc < 4)
        errx(2, "usage: generator CLIENTS SOCKETS_EACH PORT...");
    struct generator generator = {.watchdog.fire = check_progress};
    int64_t client_count = number(argv[1], MOST);
    int sockets_each = (int)number(argv[2], MOST);
    if (loop_create(&generator.loop) != OK)
        errx(EXIT_FAILURE, "%s", error_detail());
    create_clients(&generator, client_count, sockets_each, argv + 3, argc - 3);

    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        if (text_starts_with(line, "run "))
            run(&generator, line + strlen("run "), client_count);
        else if (!script_add(&generator.script, line, sockets_each))
            errx(EXIT_FAILURE, "not a step: %s", line);
    }
    exit(EXIT_SUCCESS);
}
